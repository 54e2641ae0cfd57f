package probe;

/** javac would accept this too. */
@jp.lang.RemoteClass
public class Probe {}
