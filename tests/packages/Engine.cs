// Runs a game's assembly as Godot 4 does, and then unloads it as Godot's editor does at each build.

using System;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

static class Engine
{
    static void Main(string[] arguments)
    {
        WeakReference context = Run(arguments[0]);
        for (int pass = 0; pass < 100 && context.IsAlive; pass++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        if (context.IsAlive) throw new Exception("the game's assembly cannot be unloaded");
    }

    // Inlined, its variables would keep the assembly alive.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference Run(string path)
    {
        // An assembly from memory has no location. The base directory is all that tells where it came from.
        AppDomain.CurrentDomain.SetData("APP_CONTEXT_BASE_DIRECTORY", Path.GetDirectoryName(path));
        var context = new AssemblyLoadContext("game", isCollectible: true);
        context.LoadFromStream(new MemoryStream(File.ReadAllBytes(path))).EntryPoint.Invoke(null, null);
        context.Unload();
        return new WeakReference(context, trackResurrection: true);
    }
}
