// Usage: node habits.js AGENT VOCABULARY GAMES
// Seats `lowest` beside three of an agent, and counts what `zugzwang eval` reports of its habits.

import { Room, init } from "zugzwang";

await init();
const [agent, vocabulary, games] = process.argv.slice(2);
const room = new Room({ seats: ["lowest", agent, agent, agent], vocabulary: Number(vocabulary), seed: 7 });
const counts = { lowestWins: 0, wins: 0, win: 0, help: 0, side: 0, turns: 0, spoke: 0, claims: 0, lies: 0 };
for (let game = 0; game < Number(games); game++) {
  const { reveal, claims } = room.nextDeal(game % 4);
  const seat = (game + 1) % 4;
  const own = (each) => each.seat === seat;
  counts.lowestWins += reveal.outcome === game % 4;
  counts.wins += reveal.outcome === seat;
  counts[reveal.seats[seat].final_objective.split(" ")[0]]++;
  counts.turns += reveal.turns.filter(own).length;
  counts.spoke += reveal.turns.filter(own).filter((turn) => turn.says).length;
  counts.claims += claims.filter(own).length;
  counts.lies += reveal.seats[seat].lies;
}
console.log(JSON.stringify(counts));
