// Makes the calls that doors.py asks for, one a line, on the installed package.

import { createInterface } from "node:readline";

import { Bot, InputError, Room, init } from "zugzwang";

await init();
const classes = { Bot, Room };
const objects = [];
const reviveBytes = (_key, value) => (value?.base64 === undefined ? value : Buffer.from(value.base64, "base64"));

function answer({ id, method, parameters }) {
  if (id === null) return objects.push(new classes[method](...parameters)) - 1;
  return objects[id][method](...parameters);
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(JSON.stringify({ value: answer(JSON.parse(line, reviveBytes)) ?? null }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.log(JSON.stringify({ error: error.message }));
  }
}
