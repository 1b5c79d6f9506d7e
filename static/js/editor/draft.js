// Unsaved work stays in the browser, since iOS closes a tab with no warning.

const KEY = `naus-draft ${location.pathname}`;

// `over` is the saved map that the draft was drawn on. If that has changed since, the draft would undo the change.
export function readDraft(over) {
  const draft = JSON.parse(localStorage.getItem(KEY));
  return { map: draft?.over === over ? draft.map : null, strokes: draft?.strokes ?? [] };
}

export function keepDraft(over, map, strokes) {
  if (JSON.stringify(map) === over && !strokes.length) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, JSON.stringify({ over, map, strokes }));
}
