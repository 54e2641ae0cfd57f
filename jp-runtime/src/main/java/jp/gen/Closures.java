package jp.gen;

import java.lang.invoke.CallSite;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.Arrays;
import jp.internal.values.LambdaCopies;

/** Links lambdas as the JDK does, and notes where each comes from, so that it can be copied. */
public final class Closures {
    private static final int PLAIN_ARGUMENTS = 3;

    private Closures() {}

    /**
     * The bootstrap method of a lambda.
     *
     * @param site the lambda's number in the host's companion
     * @param args the static arguments of {@code metafactory} or {@code altMetafactory}
     */
    public static CallSite link(
            MethodHandles.Lookup caller, String name, MethodType type, Class<?> host, int site, Object... args)
            throws Throwable {
        CallSite linked = args.length == PLAIN_ARGUMENTS
                ? LambdaMetafactory.metafactory(
                        caller, name, type, (MethodType) args[0], (MethodHandle) args[1], (MethodType) args[2])
                : LambdaMetafactory.altMetafactory(caller, name, type, args);
        // Only an object shows the class that the JDK made. Making one runs none of the program's code.
        Object[] zeros = new Object[type.parameterCount()];
        for (int i = 0; i < zeros.length; i++) {
            zeros[i] = Array.get(Array.newInstance(type.parameterType(i), 1), 0);
        }
        Object sample = linked.getTarget().invokeWithArguments(Arrays.asList(zeros));
        LambdaCopies.register(sample.getClass(), host, site, zeros.length, caller, (MethodHandle) args[1]);
        return linked;
    }
}
