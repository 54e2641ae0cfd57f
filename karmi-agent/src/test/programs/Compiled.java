/** A server that has a stub class. */
public class Compiled extends Echo.Plain implements Echo {}
