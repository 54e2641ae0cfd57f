package jp.internal.team.step;

import java.io.IOException;

/** The direct link to a node could not be opened, or has failed for good. */
public final class LinkFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public final int node;

    LinkFailure(int node, IOException cause) {
        super(cause.getMessage() != null ? cause.getMessage() : "the connection was closed", cause);
        this.node = node;
    }
}
