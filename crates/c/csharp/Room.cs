using System;
using System.Collections.Generic;

namespace Zugzwang
{
    /// <summary>
    /// A whole table: the rules, the deal, the bots and the score. Seats are 0 to 3, and 0 moves first. Between two
    /// calls it is always a person's turn, or the game is over. A refused call throws a ZugzwangException and changes
    /// nothing. Calls from several threads take turns.
    /// </summary>
    public sealed class Room : IDisposable
    {
        readonly RoomHandle handle;

        /// <summary>Deals, and lets the bots play up to a person's turn. With no seed the cards are random.</summary>
        public Room(IEnumerable<Player> seats, ulong? seed = null, int handSize = 11, int vocabulary = 2)
        {
            var players = new List<Player>(seats).ConvertAll(player => player?.AsJson ?? "null");
            string options = $"{{\"seats\":[{string.Join(",", players)}],\"seed\":{Json.Quote(seed?.ToString())},"
                + FormattableString.Invariant($"\"hand_size\":{handSize},\"vocabulary\":{vocabulary}}}");
            // Frees nothing, but finds the function now. A finalizer that runs as Godot unloads the assembly could not.
            Native.zugzwang_room_free(IntPtr.Zero);
            IntPtr error;
            handle = Native.zugzwang_room_new(Native.Bytes(options), out error);
            if (handle.IsInvalid) throw new ZugzwangException(Native.TakeText(error));
        }

        /// <summary>All that the seat may see.</summary>
        public Scene Scene(int seat) => new Scene(Ask(() => Native.zugzwang_room_scene(handle, seat)));

        /// <summary>What an onlooker may see: until the game is over, no hand and no objective.</summary>
        public Scene PublicScene() => new Scene(Ask(() => Native.zugzwang_room_public_scene(handle)));

        /// <summary>
        /// Takes a person's turn, lets the bots play on, and returns the seat's new scene. The card is one of the
        /// scene's Legal, or null when stuck. The other two are tokens from its Objectives and Remarks.
        /// </summary>
        public Scene TakeTurn(int seat, string card, string objective = null, string say = null)
        {
            string turn = $"{{\"card\":{Json.Quote(card)},\"objective\":{Json.Quote(objective)},\"say\":{Json.Quote(say)}}}";
            return new Scene(Ask(() => Native.zugzwang_room_take_turn(handle, seat, Native.Bytes(turn))));
        }

        /// <summary>Advice for the person on turn. It searches, so keep it off the thread that draws.</summary>
        public Hint Hint(int seat, string objective = null) =>
            new Hint(Ask(() => Native.zugzwang_room_hint(handle, seat, Native.Bytes(objective))));

        /// <summary>The odds and the mistakes of a seat in a finished game. It takes about a second.</summary>
        public Review Review(int seat) => new Review(Ask(() => Native.zugzwang_room_review(handle, seat)));

        /// <summary>The game as JSON, for `zugzwang replay`. It shows every hand.</summary>
        public string Record() => Ask(() => Native.zugzwang_room_record(handle)).ToString();

        /// <summary>
        /// Deals new cards, keeps the score, and returns the public scene. Given a seat, the first of the room's
        /// players moves there, with the others after it.
        /// </summary>
        public Scene NextDeal(int? seat = null) =>
            new Scene(Ask(() => Native.zugzwang_room_next_deal(handle, seat ?? Native.SameSeats)));

        /// <summary>Deals the same cards again, for a game that is not scored, and returns the public scene.</summary>
        public Scene ReplayDeal() => new Scene(Ask(() => Native.zugzwang_room_replay_deal(handle)));

        /// <summary>What the bots are asked to do here and were not trained to, a sentence each.</summary>
        public string[] Warnings() => Ask(() => Native.zugzwang_room_warnings(handle)).Texts();

        /// <summary>Gives the room's memory back.</summary>
        public void Dispose() => handle.Dispose();

        Json Ask(Func<IntPtr> call)
        {
            lock (handle) return Native.TakeReply(call());
        }
    }
}
