using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Zugzwang
{
    /// <summary>
    /// One value in a reply of the library, whose JSON is always valid and has no spaces between tokens.
    /// Unity and Godot share no JSON reader, and this one needs no reflection for a build to strip.
    /// </summary>
    internal sealed class Json
    {
        readonly string source;
        readonly int start;
        /// <summary>Just past the value's last character.</summary>
        readonly int end;
        readonly List<Json> items;
        readonly Dictionary<string, Json> fields;

        Json(string source, int start)
        {
            this.source = source;
            this.start = start;
            int next = start + 1;
            switch (source[start])
            {
                case '{':
                    fields = new Dictionary<string, Json>();
                    while (source[next] != '}')
                    {
                        var key = new Json(source, next);
                        var value = new Json(source, key.end + ":".Length);
                        fields[key.Text()] = value;
                        next = value.AfterComma();
                    }
                    end = next + 1;
                    break;
                case '[':
                    items = new List<Json>();
                    while (source[next] != ']')
                    {
                        var item = new Json(source, next);
                        items.Add(item);
                        next = item.AfterComma();
                    }
                    end = next + 1;
                    break;
                case '"':
                    while (source[next] != '"') next += source[next] == '\\' ? 2 : 1;
                    end = next + 1;
                    break;
                default:
                    while (next < source.Length && ",]}".IndexOf(source[next]) < 0) next++;
                    end = next;
                    break;
            }
        }

        public static Json Parse(string text) => new Json(text, 0);

        /// <summary>The JSON for a string, or for null.</summary>
        public static string Quote(string text)
        {
            if (text == null) return "null";
            var quoted = new StringBuilder("\"");
            foreach (char each in text)
            {
                if (each < ' ' || each == '"' || each == '\\') quoted.Append("\\u").Append(((int)each).ToString("x4"));
                else quoted.Append(each);
            }
            return quoted.Append('"').ToString();
        }

        public Json this[string key] => fields[key];

        public bool Has(string key) => fields != null && fields.ContainsKey(key);

        public bool IsNull => source[start] == 'n';

        public bool IsText => source[start] == '"';

        public bool Flag() => source[start] == 't';

        public int Integer() => int.Parse(ToString(), CultureInfo.InvariantCulture);

        public double Number() => double.Parse(ToString(), CultureInfo.InvariantCulture);

        /// <summary>The string, or null.</summary>
        public string Text()
        {
            if (IsNull) return null;
            var text = new StringBuilder();
            for (int at = start + 1; at < end - 1; at++)
            {
                if (source[at] != '\\')
                {
                    text.Append(source[at]);
                }
                else if (source[++at] == 'u')
                {
                    text.Append((char)Convert.ToInt32(source.Substring(at + 1, 4), 16));
                    at += 4;
                }
                else
                {
                    int control = "bfnrt".IndexOf(source[at]);
                    text.Append(control < 0 ? source[at] : "\b\f\n\r\t"[control]);
                }
            }
            return text.ToString();
        }

        public T[] List<T>(Converter<Json, T> read) => items.ConvertAll(read).ToArray();

        public string[] Texts() => List(item => item.Text());

        public int[] Integers() => List(item => item.Integer());

        public double[] Numbers() => List(item => item.Number());

        public T? OrNull<T>(Converter<Json, T> read) where T : struct => IsNull ? (T?)null : read(this);

        public override string ToString() => source.Substring(start, end - start);

        int AfterComma() => source[end] == ',' ? end + 1 : end;
    }
}
