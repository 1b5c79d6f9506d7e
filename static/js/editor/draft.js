// Unsaved work stays in the browser, since iOS closes a tab with no warning.

const KEY = `naus-draft ${location.pathname}`;
let isOurs = false; // another tab's draft is not this one's to clear

// If the saved map has changed since, its places are the newer, and the draft adds only those that it made.
export function readDraft(saved) {
  const draft = JSON.parse(localStorage.getItem(KEY));
  isOurs = Boolean(draft);
  if (!draft?.map) return { map: null, strokes: draft?.strokes ?? [] };
  if (draft.over === JSON.stringify(saved)) return draft;
  const sites = [...saved.sites, ...draft.map.sites.filter((site) => !site.uid)];
  return { ...draft, map: { ...draft.map, sites } };
}

// `over` is the saved map, as JSON.
export function keepDraft(over, map, strokes) {
  const isDrawnOn = JSON.stringify(map) !== over;
  if (isDrawnOn || strokes.length) localStorage.setItem(KEY, JSON.stringify({ over, map: isDrawnOn && map, strokes }));
  else if (isOurs) localStorage.removeItem(KEY);
  isOurs = isDrawnOn || strokes.length > 0;
}
