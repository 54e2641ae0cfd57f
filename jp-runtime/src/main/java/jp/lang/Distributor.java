package jp.lang;

/** Chooses the node of each new remote object that has no {@code @at} comment and no target. */
@FunctionalInterface
public interface Distributor {
    /**
     * Is called on the node, and by the thread, that runs the {@code new}.
     *
     * @param className the binary name of the new object's class
     * @return a node, taken modulo the node count; or a negative number to leave the choice to the runtime
     */
    int getMachineID(String className);
}
