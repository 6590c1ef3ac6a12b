// Makes every call of the binding. It prints each reply twice: as its JSON, and as its properties give it.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Zugzwang;

class Calls
{
    static readonly HashSet<string> types = new HashSet<string>();

    static void Main(string[] arguments)
    {
        // A decimal comma must not upset the numbers.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        var own = Player.FromText("name = \"Zoë \\\"♠\\\"\\n\\\\\\u0001\"\r\ncards = 'bot'");
        var trained = Player.FromCheckpoint(File.ReadAllBytes(arguments[0]), "hard");
        var room = new Room(new Player[] { "person", own, trained, "liar" }, ulong.MaxValue, handSize: 8);
        string badCard = ErrorOf(() => room.TakeTurn(0, "Z"));

        Scene scene = Show(room.Scene(0));
        while (!scene.Over)
        {
            Show(room.Hint(0));
            scene = Show(room.TakeTurn(0, scene.Legal.LastOrDefault(), say: "no_ace"));
        }
        Show(room.Review(0));
        Show(room.ReplayDeal());
        Show(room.Hint(0, "duck"));
        Show(room.NextDeal(1));
        Show(room.PublicScene());
        Show(new Room(new Player[] { "lowest", "lowest", "lowest", "lowest" }, seed: 1, handSize: 12).Scene(0));

        string warning = room.Warnings().First(each => each.StartsWith("`checkpoint@hard`"));
        string badAgent = ErrorOf(() => new Room(new Player[] { "person", "lair", "bot", "bot" }));
        room.Dispose();
        var errors = new[] { badCard, badAgent, ErrorOf(() => room.Scene(0)) };
        Console.WriteLine($"{{\"bots\":{Dump(scene.Bots)},\"warning\":{Dump(warning)},\"errors\":{Dump(errors)}}}");
    }

    static T Show<T>(T reply) where T : Reply
    {
        Console.WriteLine($"{{\"json\":{reply},\"typed\":{Dump(reply)},\"types\":{Dump(types.ToArray())}}}");
        return reply;
    }

    static string Dump(object value)
    {
        if (value == null || value is string) return Json.Quote((string)value);
        if (value is bool) return (bool)value ? "true" : "false";
        if (value is int) return value.ToString();
        if (value is double) return ((double)value).ToString("G17", CultureInfo.InvariantCulture);
        if (value is Array) return $"[{string.Join(",", ((Array)value).Cast<object>().Select(Dump))}]";
        types.Add(value.GetType().Name);
        var fields = value.GetType().GetProperties().Select(each => $"{Key(each.Name)}:{Dump(each.GetValue(value))}");
        return $"{{{string.Join(",", fields)}}}";
    }

    static string Key(string property) => Json.Quote(Regex.Replace(property, "(?<=.)[A-Z]", "_$0").ToLowerInvariant());

    static string ErrorOf(Action call)
    {
        try
        {
            call();
            return null;
        }
        catch (Exception error)
        {
            return $"{error.GetType().Name}: {error.Message}";
        }
    }
}
