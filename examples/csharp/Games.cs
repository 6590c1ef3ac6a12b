class Games {
    static void Main() {
        var table = new Zugzwang.Room(new Zugzwang.Player[] { "person", "loyal", "liar", "spiteful" }, seed: 1);
        for (int game = 0; game < 1000; game++, table.NextDeal()) {
            for (var scene = table.Scene(0); !scene.Over;)
                scene = table.TakeTurn(0, scene.Stuck ? null : scene.Legal[0], scene.Stuck ? "duck" : null, "help_me");
            System.Console.WriteLine(table.Record());
        }
    }
}
