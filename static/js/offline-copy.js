// The copy's date, by the reader's own clock. The real page comes back when the signal does.

const time = document.querySelector("time");
time.textContent = new Date(time.dateTime).toLocaleString("en-GB", { dateStyle: "full", timeStyle: "short" });
addEventListener("online", () => location.reload());
