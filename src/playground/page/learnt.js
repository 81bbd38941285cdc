// What the computer's players have learnt in practice. It is too large for localStorage.
// If the browser keeps nothing, they only practise again at the next visit.

const MOST_RUNS = 24;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const outcomeOf = (request) => new Promise((resolve, reject) => {
  request.addEventListener("success", () => resolve(request.result));
  request.addEventListener("error", () => reject(request.error));
});

/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** @type {Promise<Map<string, Uint8Array>> | undefined} The oldest comes first. */
let all;

async function store() {
  if (!database) {
    const opening = indexedDB.open("referee-practice");
    opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore("runs", { keyPath: "name" }));
    database = outcomeOf(opening);
  }
  return (await database).transaction("runs", "readwrite").objectStore("runs");
}

async function load() {
  const runs = await outcomeOf((await store()).getAll());
  return new Map(runs.sort((a, b) => a.time - b.time).map(({ name, bytes }) => [name, bytes]));
}

/** Each run of practice, by the name that the engine has for it. */
export const learnt = () => (all ??= load().catch(() => new Map()));

/** @type {(name: string, bytes: Uint8Array) => Promise<void>} */
export async function keepLearnt(name, bytes) {
  const known = (await learnt()).set(name, bytes);
  const oldest = [...known.keys()].slice(0, -MOST_RUNS);
  for (const old of oldest) known.delete(old);
  await store().then((runs) => {
    runs.put({ name, bytes, time: Date.now() });
    for (const old of oldest) runs.delete(old);
  }).catch(() => undefined);
}
