package jp.internal.cluster;

import karmi.reference.spi.ClusterMembership;

/** The membership of a node's endpoint. It leads from a peer or a call back to the node that has it. */
public interface JobMembership extends ClusterMembership {
    Job job();
}
