import { post } from "./api.js";
import { hear, setLink, startAfresh } from "./store.js";

const SILENCE_MS = 10_000;
const RETRY_MS = 1500;

let connection;
let retry;

/** Follows the controller while the page is visible. A hidden one asks for no previews. */
export async function follow() {
  clearTimeout(retry);
  connection?.abort();
  const own = (connection = new AbortController());
  if (document.hidden) return;
  let failure;
  try {
    await read(own);
  } catch (error) {
    failure = error;
  }
  own.abort();
  if (own !== connection) return;
  if (failure?.status === 401) {
    setLink("locked");
  } else {
    setLink("lost", failure?.status ? failure.message : "");
    retry = setTimeout(follow, RETRY_MS);
  }
}

async function read(own) {
  // The server speaks every two seconds, so silence is a connection that died unnoticed.
  const awaitWord = () => setTimeout(() => own.abort(), SILENCE_MS);
  let watchdog = awaitWord();
  const response = await post("stream", null, own.signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  startAfresh();
  for (let rest = ""; ;) {
    const { value, done } = await reader.read();
    if (done) return;
    clearTimeout(watchdog);
    watchdog = awaitWord();
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const line of lines) hear(JSON.parse(line));
  }
}
