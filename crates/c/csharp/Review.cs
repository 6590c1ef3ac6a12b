namespace Zugzwang
{
    /// <summary>One seat's game, judged on what it knew at the time.</summary>
    public sealed class Review : Reply
    {
        internal Review(Json json) : base(json) { }

        /// <summary>The seat that is judged.</summary>
        public int Seat => json["seat"].Integer();
        /// <summary>The odds at each of its turns, and last the certainty at the end.</summary>
        public OddsAtTurn[] Odds => json["odds"].List(item => new OddsAtTurn(item));
        /// <summary>Each turn on which it had a choice of cards. Unless it was a mistake, Best is Played.</summary>
        public Mistake[] Turns => json["turns"].List(item => new Mistake(item));
        /// <summary>The number of those.</summary>
        public int Choices => json["choices"].Integer();
        /// <summary>What a mistake's cost is counted in: "odds", or under most formulas "payoff".</summary>
        public string Unit => json["unit"].Text();
        /// <summary>The choices where another card was clearly better, the costliest first.</summary>
        public Mistake[] Mistakes => json["mistakes"].List(item => new Mistake(item));
    }

    /// <summary>How the game looked to a seat at one of its turns.</summary>
    public sealed class OddsAtTurn : Reply
    {
        internal OddsAtTurn(Json json) : base(json) { }

        /// <summary>The turn.</summary>
        public int Turn => json["turn"].Integer();
        /// <summary>The chance of each seat, and then of the Duck.</summary>
        public double[] Odds => json["odds"].Numbers();
        /// <summary>The 95% interval of each.</summary>
        public double[][] Ci95 => json["ci95"].List(item => item.Numbers());
    }

    /// <summary>A card that was clearly worse than another.</summary>
    public sealed class Mistake : Reply
    {
        internal Mistake(Json json) : base(json) { }

        /// <summary>The turn.</summary>
        public int Turn => json["turn"].Integer();
        /// <summary>The card that was played.</summary>
        public string Played => json["played"].Text();
        /// <summary>The better card.</summary>
        public string Best => json["best"].Text();
        /// <summary>What was given up, in the review's unit.</summary>
        public double Cost => json["cost"].Number();
        /// <summary>The cost's 95% interval.</summary>
        public double[] Ci95 => json["ci95"].Numbers();
    }
}
