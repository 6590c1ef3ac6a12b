using System;

namespace Zugzwang
{
    /// <summary>Who takes a seat. A string converts to one: "person", a built-in agent, or an agent's path.</summary>
    public sealed class Player
    {
        internal string AsJson { get; }

        Player(string json)
        {
            AsJson = json;
        }

        /// <summary>The player with this name.</summary>
        public static implicit operator Player(string name) => new Player(Json.Quote(name));

        /// <summary>
        /// The bot in the bytes of a checkpoint file, or the opponent called <paramref name="character"/> on its network.
        /// </summary>
        public static Player FromCheckpoint(byte[] checkpoint, string character = null) => Own(null, checkpoint, character);

        /// <summary>
        /// The bot that the text of a player file describes. It reads no file and starts no program, so if the
        /// text names a checkpoint, give that one's bytes.
        /// </summary>
        public static Player FromText(string playerFile, byte[] checkpoint = null) => Own(playerFile, checkpoint, null);

        static Player Own(string playerFile, byte[] checkpoint, string character)
        {
            string bytes = checkpoint == null ? "null" : $"\"{Convert.ToBase64String(checkpoint)}\"";
            return new Player($"{{\"player\":{Json.Quote(playerFile)},\"checkpoint\":{bytes},\"character\":{Json.Quote(character)}}}");
        }
    }
}
