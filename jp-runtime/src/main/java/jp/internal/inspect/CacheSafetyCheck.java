package jp.internal.inspect;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jp.internal.inspect.BytecodeReader.Method;
import jp.internal.modules.MarkerLookup;
import jp.spi.CompiledNames;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Says whether reading a copy of an object's state, until the next write, gives what reading the object would. */
public final class CacheSafetyCheck {
    private record Key(Class<?> owner, Set<Class<?>> partClasses) {}

    private record Verdict(@Nullable String obstacle, boolean dependsOnOrder) {}

    private static final Map<Key, Verdict> OF_READS = new ConcurrentHashMap<>();

    private CacheSafetyCheck() {}

    /**
     * Gives why the object cannot be cached, as a clause, or null.
     *
     * @param values those of its fields, while no writer is inside
     * @param copied a private copy of them, which must not be used unless this gives null
     */
    public static @Nullable String obstacleTo(Class<?> owner, @Nullable Object[] values, @Nullable Object[] copied) {
        ObjectParts copy = new ObjectParts(copied);
        if (copy.hasSharedArray) {
            return "it holds a shared array, so a read would see new elements beside old fields";
        }
        Set<Class<?>> classes = copy.classes.stream()
                .filter(type -> BytecodeReader.isPrograms(type) || BytecodeReader.isRemote(type))
                .collect(Collectors.toSet());
        Verdict reads = OF_READS.computeIfAbsent(new Key(owner, classes), CacheSafetyCheck::checkReads);
        if (reads.obstacle != null) {
            return reads.obstacle;
        }
        String leak = MovabilityCheck.leakOf(MovabilityCheck.scansOf(owner, copy), copy);
        if (leak != null) {
            return leak;
        }
        KeyedCollections theirs = new KeyedCollections(copy);
        if (theirs.untried != null) {
            return "it holds a " + theirs.untried.getClass().getName() + ", whose lookups run the program's code";
        }
        if (theirs.anyReordersOnLookup()) {
            return "it holds a map in access order, which each get changes";
        }
        if (theirs.isEmpty()) {
            return null;
        }
        KeyedCollections ours = new KeyedCollections(new ObjectParts(values));
        return ours.hasChangedKey()
                ? MovabilityCheck.CHANGED_KEY
                : reads.dependsOnOrder && !ours.haveOrderOf(theirs) ? MovabilityCheck.OTHER_ORDER : null;
    }

    private static Verdict checkReads(Key key) {
        boolean dependsOnOrder = false;
        for (Method body : readsOf(key.owner)) {
            ReadOnlyCheck check = new ReadOnlyCheck(key.owner, key.partClasses, body, ReferenceOrigins.KEPT);
            if (check.obstacle != null) {
                return new Verdict("its method " + body.node().name + " may not only read: " + check.obstacle, false);
            }
            if (check.locks && check.readsOutsideArray && MarkerLookup.exists(CompiledNames.SHARING_MARKER)) {
                return new Verdict(
                        "its method " + body.node().name
                                + " may read a shared array under a lock, which on a copy keeps no writer out",
                        false);
            }
            dependsOnOrder |= check.dependsOnOrder;
        }
        return new Verdict(null, dependsOnOrder);
    }

    /** The bodies of the methods whose handles jpc has let into a copy. */
    private static List<Method> readsOf(Class<?> owner) {
        List<Method> reads = new ArrayList<>();
        for (Class<?> level = owner; level != null && BytecodeReader.isPrograms(level); level = level.getSuperclass()) {
            for (MethodNode handle : BytecodeReader.methodsOf(level)) {
                Method body = entersAsReader(handle) ? bodyOf(level, handle.name, handle.desc) : null;
                if (body != null
                        && (body.is(Opcodes.ACC_PRIVATE) || body.equals(bodyOf(owner, handle.name, handle.desc)))) {
                    reads.add(body);
                }
            }
        }
        return reads;
    }

    private static boolean entersAsReader(MethodNode method) {
        return Stream.of(method.instructions.toArray())
                .anyMatch(step -> step instanceof MethodInsnNode call
                        && call.owner.equals("jp/gen/Reads")
                        && call.name.startsWith("claim"));
    }

    private static @Nullable Method bodyOf(Class<?> type, String name, String descriptor) {
        return BytecodeReader.find(type, name, descriptor.replace(")", BytecodeReader.OWN_PARAMETER));
    }

    /** Whether a remote class's instance method only reads, judged by declared types in place of an object's parts. */
    public static boolean onlyReads(Class<?> owner, String name, String descriptor) {
        Method body = bodyOf(owner, name, descriptor);
        return body != null
                && !SharingScan.of(owner).makesAccessOrderedMap
                && new ReadOnlyCheck(owner, Set.of(), body, ReferenceOrigins.KEPT | ReferenceOrigins.UNKNOWN).obstacle
                        == null;
    }

    /** Whether this is a call of the JDK that is known to change none of its operands. */
    public static boolean onlyReads(MethodInsnNode call) {
        int operands = Type.getArgumentCount(call.desc) + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
        return KnownJdkMethods.onlyComputes(call)
                && IntStream.range(0, operands)
                        .allMatch(i -> KnownJdkMethods.onlyReads(CacheSafetyCheck.class, call, i));
    }
}
