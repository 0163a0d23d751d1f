// What this browser remembers between visits. One that forbids storage just forgets.
function recall(key) {
  try {
    return localStorage.getItem(`teachlib ${key}`);
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(`teachlib ${key}`, value);
  } catch {}
}
