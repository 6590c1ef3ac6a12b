namespace Zugzwang
{
    /// <summary>Something that a room returned. It never changes.</summary>
    public abstract class Reply
    {
        internal readonly Json json;

        internal Reply(Json json)
        {
            this.json = json;
        }

        /// <summary>All of it, as JSON.</summary>
        public override string ToString() => json.ToString();
    }
}
