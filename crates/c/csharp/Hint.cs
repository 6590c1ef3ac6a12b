namespace Zugzwang
{
    /// <summary>What the search would do in a seat's place, and why.</summary>
    public sealed class Hint : Reply
    {
        internal Hint(Json json) : base(json) { }

        /// <summary>The turn that it is for.</summary>
        public int Turn => json["turn"].Integer();
        /// <summary>The objective that it is for.</summary>
        public string Objective => json["objective"].Text();
        /// <summary>The advised card; null for a stuck seat.</summary>
        public string Card => json["card"].Text();
        /// <summary>Why, in English.</summary>
        public string Reason => json["reason"].Text();
        /// <summary>Each legal card, the lowest first.</summary>
        public CardOdds[] Cards => json["cards"].List(item => new CardOdds(item));
        /// <summary>Whether the cards were solved and not sampled: in a small ending, or among allies who have told their hands.</summary>
        public bool Exact => json["exact"].Flag();
        /// <summary>Whether the objective can no longer come true.</summary>
        public bool OutOfReach => json["out_of_reach"].Flag();
        /// <summary>Where its odds are slim: what else the seat could play for.</summary>
        public Alternative[] Alternatives => json["alternatives"].List(item => new Alternative(item));
        /// <summary>What the search believes of the others, the next to play first.</summary>
        public Belief[] Beliefs => json["beliefs"].List(item => new Belief(item));
    }

    /// <summary>What one legal card is worth.</summary>
    public sealed class CardOdds : Reply
    {
        internal CardOdds(Json json) : base(json) { }

        /// <summary>The card.</summary>
        public string Card => json["card"].Text();
        /// <summary>The chance of the objective after it.</summary>
        public double Odds => json["odds"].Number();
        /// <summary>The 95% interval of that chance.</summary>
        public double[] Ci95 => json["ci95"].Numbers();
        /// <summary>The odds that it gives up beside the advised card.</summary>
        public double Cost => json["cost"].Number();
        /// <summary>The 95% interval of that cost.</summary>
        public double[] CostCi95 => json["cost_ci95"].Numbers();
        /// <summary>Whether the search cannot tell it from the advised card.</summary>
        public bool Tied => json["tied"].Flag();
    }

    /// <summary>Something else to play for.</summary>
    public sealed class Alternative : Reply
    {
        internal Alternative(Json json) : base(json) { }

        /// <summary>What to pass to TakeTurn.</summary>
        public string Token => json["token"].Text();
        /// <summary>Words that can follow "to".</summary>
        public string Text => json["text"].Text();
        /// <summary>Its chance, if the seat plays for it from now on.</summary>
        public double Odds => json["odds"].Number();
        /// <summary>The 95% interval of that chance.</summary>
        public double[] Ci95 => json["ci95"].Numbers();
        /// <summary>What it pays if it comes true.</summary>
        public double Prize => json["prize"].Number();
    }

    /// <summary>What the search believes of one other player.</summary>
    public sealed class Belief : Reply
    {
        internal Belief(Json json) : base(json) { }

        /// <summary>Where the player sits.</summary>
        public int Seat => json["seat"].Integer();
        /// <summary>The chance that it is playing to win.</summary>
        public double Win => json["win"].Number();
        /// <summary>The chance that it is helping another player.</summary>
        public double Help => json["help"].Number();
        /// <summary>The chance that it is siding with the Duck.</summary>
        public double Duck => json["duck"].Number();
        /// <summary>The chance that it is a player who tells the truth.</summary>
        public double Trust => json["trust"].Number();
        /// <summary>The ranks that it may hold, the lowest first.</summary>
        public ExpectedCopies[] Cards => json["cards"].List(item => new ExpectedCopies(item));
    }

    /// <summary>How many cards of one rank a player is believed to hold.</summary>
    public sealed class ExpectedCopies : Reply
    {
        internal ExpectedCopies(Json json) : base(json) { }

        /// <summary>The rank.</summary>
        public string Card => json["card"].Text();
        /// <summary>The copies, on average over the deals that fit.</summary>
        public double Copies => json["copies"].Number();
    }
}
