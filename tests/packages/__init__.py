"""The npm package, the C library and the C# binding."""
