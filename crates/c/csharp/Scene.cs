namespace Zugzwang
{
    /// <summary>A room as one seat, or an onlooker, sees it. Cards are "2" to "10", "J", "Q", "K" and "A".</summary>
    public sealed class Scene : Reply
    {
        internal Scene(Json json) : base(json) { }

        /// <summary>Goes up with every change to the room.</summary>
        public int Revision => json["revision"].Integer();
        /// <summary>The results so far.</summary>
        public Score Score => new Score(json["score"]);
        /// <summary>Whether this deal has been played before, so that the game is not scored.</summary>
        public bool Practice => json["practice"].Flag();
        /// <summary>The cards that each player was dealt.</summary>
        public int HandSize => json["hand_size"].Integer();
        /// <summary>The set of remarks that may be made: 1 or 2.</summary>
        public int Vocabulary => json["vocabulary"].Integer();
        /// <summary>The seat that is looking; null for an onlooker.</summary>
        public int? Seat => json["seat"].OrNull(value => value.Integer());
        /// <summary>What each seat is called.</summary>
        public string[] Names => json["names"].Texts();
        /// <summary>The agent at each seat, or null for a person.</summary>
        public string[] Bots => json["bots"].Texts();
        /// <summary>The number of cards that each seat holds.</summary>
        public int[] CardsLeft => json["cards_left"].Integers();
        /// <summary>The number of the Duck's face-down cards.</summary>
        public int DuckLeft => json["duck_left"].Integer();
        /// <summary>The Duck's first card.</summary>
        public string Opening => json["opening"].Text();
        /// <summary>Every turn whose card has landed.</summary>
        public HeardTurn[] Turns => json["turns"].List(item => new HeardTurn(item));
        /// <summary>What the players have said of their hands and objectives, in order.</summary>
        public Claim[] Claims => json["claims"].List(item => new Claim(item));
        /// <summary>The turn in progress, from 0.</summary>
        public int Turn => json["turn"].Integer();
        /// <summary>The seat that the room is waiting for.</summary>
        public int? ToMove => json["to_move"].OrNull(value => value.Integer());
        /// <summary>Whether that seat is stuck. The Duck's card has then landed, and the turn takes no other.</summary>
        public bool Stuck => json["stuck"].Flag();
        /// <summary>The seat's cards, the lowest first.</summary>
        public string[] Hand => json["hand"].Texts();
        /// <summary>The cards that it may play now: none if it is stuck or not on turn.</summary>
        public string[] Legal => json["legal"].Texts();
        /// <summary>What it plays for: "win", "help:2" or "duck".</summary>
        public string Objective => json["objective"].Text();
        /// <summary>What it may play for.</summary>
        public ObjectiveOption[] Objectives => json["objectives"].List(item => new ObjectiveOption(item));
        /// <summary>What it may say. In vocabulary 2 it may also tell a whole hand, as "hand:3,7,K".</summary>
        public RemarkOption[] Remarks => json["remarks"].List(item => new RemarkOption(item));
        /// <summary>Whether the game is over.</summary>
        public bool Over => json["over"].Flag();
        /// <summary>All that was hidden; null until the game is over.</summary>
        public Reveal Reveal => json["reveal"].IsNull ? null : new Reveal(json["reveal"]);
    }

    /// <summary>The results of a room's finished games.</summary>
    public sealed class Score : Reply
    {
        internal Score(Json json) : base(json) { }

        /// <summary>The games that each seat's player won.</summary>
        public int[] Wins => json["wins"].Integers();
        /// <summary>The games that the Duck won.</summary>
        public int DuckWins => json["duck_wins"].Integer();
        /// <summary>The games that were given up before their end.</summary>
        public int Abandoned => json["abandoned"].Integer();
        /// <summary>What each seat's player has been paid in all.</summary>
        public double[] Payoffs => json["payoffs"].Numbers();
    }

    /// <summary>The part of a turn that everyone saw and heard.</summary>
    public sealed class HeardTurn : Reply
    {
        internal HeardTurn(Json json) : base(json) { }

        /// <summary>Whose turn it was.</summary>
        public int Seat => json["seat"].Integer();
        /// <summary>The card that landed.</summary>
        public string Card => json["card"].Text();
        /// <summary>Whether the seat was stuck, so that the card is the Duck's.</summary>
        public bool ByDuck => json["by_duck"].Flag();
        /// <summary>What the seat said, as a sentence, or null.</summary>
        public string Says => json["says"].Text();
        /// <summary>The same as a token.</summary>
        public string Remark => json["remark"].Text();
        /// <summary>For a bot's accusation, the plainest sign that everyone has seen, or null.</summary>
        public string Grounds => json["grounds"].Text();
    }

    /// <summary>Something that a player said of its own hand or objective.</summary>
    public sealed class Claim : Reply
    {
        internal Claim(Json json) : base(json) { }

        /// <summary>Who said it.</summary>
        public int Seat => json["seat"].Integer();
        /// <summary>The turn on which it was said.</summary>
        public int Turn => json["turn"].Integer();
        /// <summary>The remark.</summary>
        public string Token => json["token"].Text();
        /// <summary>The remark as a sentence.</summary>
        public string Text => json["text"].Text();
        /// <summary>Whether it is the speaker's latest on its topic.</summary>
        public bool Current => json["current"].Flag();
        /// <summary>The turn on which the public cards showed it to be false, if they have.</summary>
        public int? DisprovedOn => json["disproved_on"].OrNull(value => value.Integer());
        /// <summary>The turn on which it and the speaker's other claims stopped adding up, if they did.</summary>
        public int? ContradictedOn => json["contradicted_on"].OrNull(value => value.Integer());
    }

    /// <summary>An objective that a seat may hold.</summary>
    public sealed class ObjectiveOption : Reply
    {
        internal ObjectiveOption(Json json) : base(json) { }

        /// <summary>What to pass to TakeTurn.</summary>
        public string Token => json["token"].Text();
        /// <summary>Words that can follow "to".</summary>
        public string Text => json["text"].Text();
        /// <summary>What it pays if it is held from now on and comes true.</summary>
        public double Prize => json["prize"].Number();
    }

    /// <summary>A remark that a seat may make.</summary>
    public sealed class RemarkOption : Reply
    {
        internal RemarkOption(Json json) : base(json) { }

        /// <summary>What to pass to TakeTurn.</summary>
        public string Token => json["token"].Text();
        /// <summary>The remark as a sentence.</summary>
        public string Text => json["text"].Text();
    }
}
