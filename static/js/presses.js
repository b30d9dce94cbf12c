// Each action that the board sends has an id. If its answer is lost, the server is asked about it.

const STORE = `press:${location.pathname}${location.search}`;
const PATIENCE_MS = 5_000;

/** The press that has had no answer: its `id`, and the `fields` that it sent, by subject. */
export const unanswered = () => JSON.parse(sessionStorage.getItem(STORE));
export const forgetPress = () => sessionStorage.removeItem(STORE);
export const notePress = (id, fields) => sessionStorage.setItem(STORE, JSON.stringify({ id, fields }));
// `randomUUID` is missing over plain HTTP.
export const newPressId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Whether the press was saved, or null if the server can't be reached. */
export async function wasSaved(url, { id }) {
  try {
    const answer = await fetch(`${url}?press=${id}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
    return (await answer.json()).saved;
  } catch {
    return null;
  }
}
