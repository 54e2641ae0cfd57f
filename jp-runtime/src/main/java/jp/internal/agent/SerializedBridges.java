package jp.internal.agent;

import java.lang.invoke.SerializedLambda;

/** Lets a serializable method reference be read again, although the agent has made it refer to a bridge. */
public final class SerializedBridges {
    static final String HOOK = "(Ljava/lang/invoke/SerializedLambda;Ljava/lang/Class;Ljava/lang/String;I"
            + "Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;)Ljava/lang/invoke/SerializedLambda;";

    private SerializedBridges() {}

    /** Begins {@code $deserializeLambda$}, which knows a reference only by the method that the source named. */
    public static SerializedLambda original(
            SerializedLambda read,
            Class<?> host,
            String bridge,
            int kind,
            String owner,
            String name,
            String descriptor) {
        if (!read.getImplMethodName().equals(bridge)) {
            return read;
        }
        Object[] captured = new Object[read.getCapturedArgCount()];
        for (int i = 0; i < captured.length; i++) {
            captured[i] = read.getCapturedArg(i);
        }
        return new SerializedLambda(
                host,
                read.getFunctionalInterfaceClass(),
                read.getFunctionalInterfaceMethodName(),
                read.getFunctionalInterfaceMethodSignature(),
                kind,
                owner,
                name,
                descriptor,
                read.getInstantiatedMethodType(),
                captured);
    }
}
