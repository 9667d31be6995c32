// Talking to `_chat/actions.py`.

import { request } from "../common.js";

/** The reply. A refusal is thrown, as an error whose message is fit to show. */
export async function post(address, body, headers = {}) {
  const reply = await request(address, { method: "POST", body, headers }).catch((error) => {
    throw error.message.startsWith('{"error"') ? new Error(JSON.parse(error.message).error) : error;
  });
  const answer = await reply.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

export function randomKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
