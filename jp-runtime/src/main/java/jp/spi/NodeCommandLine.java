package jp.spi;

import java.util.List;

/**
 * What follows {@link #NODE_CLASS} on the command line of a node's JVM. On node 0, the program's arguments come after it.
 *
 * @param launcher the address at which the node joins its job
 * @param tagOutput whether each printed line starts with its node's number
 */
public record NodeCommandLine(int node, String launcher, boolean tagOutput, String mainClass) {
    /** The main class of every node's JVM. */
    public static final String NODE_CLASS = "jp.internal.node.NodeMain";

    /** How many {@link #arguments} there are. */
    public static final int LENGTH = 4;

    private static final String TAGGED = "tagged";

    /** Undoes {@link #arguments}, and ignores what follows those. */
    public static NodeCommandLine parse(String[] args) {
        return new NodeCommandLine(Integer.parseInt(args[0]), args[1], args[2].equals(TAGGED), args[3]);
    }

    public List<String> arguments() {
        return List.of(Integer.toString(node), launcher, tagOutput ? TAGGED : "plain", mainClass);
    }
}
