using System;
using System.Runtime.InteropServices;
using System.Text;
#if NET
using System.IO;
using System.Reflection;
using System.Runtime.Loader;
#endif

namespace Zugzwang
{
    /// <summary>A call was refused, and nothing has changed. The message names the cause.</summary>
    public sealed class ZugzwangException : Exception
    {
        internal ZugzwangException(string message) : base(message) { }
    }

    /// <summary>The functions of zugzwang.h. Text crosses as UTF-8 bytes, which every runtime marshals alike.</summary>
    internal static class Native
    {
        const string Library = "zugzwang_c";
        const CallingConvention C = CallingConvention.Cdecl;

        internal const int SameSeats = -1;

#if NET
        // .NET looks for a library beside the assembly's file, but Godot loads the assembly from memory. This is an
        // event because an assembly can have only one DllImportResolver, which the game may need for itself.
        static Native()
        {
            var context = AssemblyLoadContext.GetLoadContext(typeof(Native).Assembly);
            context.ResolvingUnmanagedDll += LoadFromBaseDirectory;
            // Otherwise the handler would keep the assembly alive when Godot's editor reloads it.
            context.Unloading += _ => context.ResolvingUnmanagedDll -= LoadFromBaseDirectory;
        }

        static IntPtr LoadFromBaseDirectory(Assembly assembly, string name)
        {
            if (name != Library) return IntPtr.Zero;
            string file = $"lib{Library}.so";
            if (OperatingSystem.IsMacOS()) file = $"lib{Library}.dylib";
            if (OperatingSystem.IsWindows()) file = $"{Library}.dll";
            return NativeLibrary.Load(Path.Combine(AppContext.BaseDirectory, file));
        }
#endif

        [DllImport(Library, CallingConvention = C)]
        internal static extern RoomHandle zugzwang_room_new(byte[] options, out IntPtr error);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr zugzwang_room_scene(RoomHandle room, int seat);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr zugzwang_room_public_scene(RoomHandle room);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr zugzwang_room_take_turn(RoomHandle room, int seat, byte[] turn);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr zugzwang_room_hint(RoomHandle room, int seat, byte[] objective);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr zugzwang_room_review(RoomHandle room, int seat);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr zugzwang_room_record(RoomHandle room);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr zugzwang_room_next_deal(RoomHandle room, int seat);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr zugzwang_room_replay_deal(RoomHandle room);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr zugzwang_room_warnings(RoomHandle room);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void zugzwang_room_free(IntPtr room);
        [DllImport(Library, CallingConvention = C)]
        static extern void zugzwang_free_text(IntPtr text);

        internal static byte[] Bytes(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        /// <summary>Copies text from the library, and frees it.</summary>
        internal static string TakeText(IntPtr text)
        {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            zugzwang_free_text(text);
            return Encoding.UTF8.GetString(bytes);
        }

        /// <summary>Like TakeText, for a reply. A refusal is thrown.</summary>
        internal static Json TakeReply(IntPtr text)
        {
            Json reply = Json.Parse(TakeText(text));
            if (reply.Has("error")) throw new ZugzwangException(reply["error"].Text());
            return reply;
        }
    }

    /// <summary>Frees its room once, and never during a call.</summary>
    internal sealed class RoomHandle : SafeHandle
    {
        public RoomHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.zugzwang_room_free(handle);
            return true;
        }
    }
}
