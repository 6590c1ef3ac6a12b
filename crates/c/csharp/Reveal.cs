namespace Zugzwang
{
    /// <summary>All of a finished game, with what was hidden while it was played.</summary>
    public sealed class Reveal : Reply
    {
        internal Reveal(Json json) : base(json) { }

        /// <summary>The seat that won, or null if the Duck did.</summary>
        public int? Winner => json["outcome"].IsText ? null : json["outcome"].OrNull(value => value.Integer());
        /// <summary>By seat.</summary>
        public RevealedSeat[] Seats => json["seats"].List(item => new RevealedSeat(item));
        /// <summary>The Duck's cards, in the order that it turns them.</summary>
        public string[] Duck => json["duck"].Texts();
        /// <summary>Every turn, with its private parts.</summary>
        public RevealedTurn[] Turns => json["turns"].List(item => new RevealedTurn(item));
        /// <summary>The game as JSON, for `zugzwang replay`.</summary>
        public string Record => json["record"].Text();
    }

    /// <summary>What one seat held and wanted.</summary>
    public sealed class RevealedSeat : Reply
    {
        internal RevealedSeat(Json json) : base(json) { }

        /// <summary>What the reader calls it.</summary>
        public string Name => json["name"].Text();
        /// <summary>The cards that it was dealt.</summary>
        public string[] Dealt => json["dealt"].Texts();
        /// <summary>The cards that it still held at the end.</summary>
        public string[] Left => json["left"].Texts();
        /// <summary>The objective that it began with, in words.</summary>
        public string Objective => json["objective"].Text();
        /// <summary>The objective that it ended with, in words.</summary>
        public string FinalObjective => json["final_objective"].Text();
        /// <summary>Whether that came true.</summary>
        public bool CameTrue => json["came_true"].Flag();
        /// <summary>The false claims that it made.</summary>
        public int Lies => json["lies"].Integer();
        /// <summary>A sentence on whether it got what it played for.</summary>
        public string Ending => json["ending"].Text();
        /// <summary>Its stakes, or null if it could not switch.</summary>
        public Temperament Temperament => json["temperament"].IsNull ? null : new Temperament(json["temperament"]);
        /// <summary>What it was paid.</summary>
        public double Payoff => json["payoff"].Number();
        /// <summary>The same in words, with how it came about.</summary>
        public string Account => json["account"].Text();
    }

    /// <summary>What a player cares for, where a win is worth 1.</summary>
    public sealed class Temperament : Reply
    {
        internal Temperament(Json json) : base(json) { }

        /// <summary>What helping the winner is worth.</summary>
        public double Loyalty => json["loyalty"].Number();
        /// <summary>What siding with the Duck is worth.</summary>
        public double Spite => json["spite"].Number();
        /// <summary>What each of its lies costs it.</summary>
        public double Honesty => json["honesty"].Number();
    }

    /// <summary>One turn, with its private parts.</summary>
    public sealed class RevealedTurn : Reply
    {
        internal RevealedTurn(Json json) : base(json) { }

        /// <summary>Whose turn it was.</summary>
        public int Seat => json["seat"].Integer();
        /// <summary>The card that landed.</summary>
        public string Card => json["card"].Text();
        /// <summary>Whether the card is the Duck's.</summary>
        public bool ByDuck => json["by_duck"].Flag();
        /// <summary>The objective that the seat switched to, in words, or null.</summary>
        public string Switch => json["switch"].Text();
        /// <summary>What the seat said, as a sentence, or null.</summary>
        public string Says => json["says"].Text();
        /// <summary>Whether that was a lie.</summary>
        public bool Lie => json["lie"].Flag();
    }
}
