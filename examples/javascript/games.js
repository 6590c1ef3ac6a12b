import { init, Room } from "zugzwang";
await init();
for (let seed = 0; seed < 1000; seed++) {
  const table = new Room({ seats: ["person", "loyal", "liar", "spiteful"], seed });
  let scene = table.scene(0);
  while (!scene.over) {
    scene = table.takeTurn(0, { card: scene.legal[0], objective: scene.stuck ? "duck" : null, say: "help_me" });
  }
  console.log(JSON.stringify(table.record()));
}
