package jp.internal.inspect;

import static jp.internal.inspect.ReferenceOrigins.FRESH;
import static jp.internal.inspect.ReferenceOrigins.KEPT;
import static jp.internal.inspect.ReferenceOrigins.UNKNOWN;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jp.gen.Companion;
import jp.internal.inspect.BytecodeReader.Method;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Checks that one read changes only what it has made itself, and does the same on any node. A virtual call can reach the classes of
 * the object's actual parts, and those that the read instantiates. The {@code equals}, {@code hashCode}, {@code toString}, order
 * and collection methods of an argument are trusted.
 */
final class ReadOnlyCheck implements ReferenceOrigins.Effects {
    /** Beyond so many it gives up. */
    private static final int MOST_CALLS = 1000;

    /** The key for the elements of all arrays and JDK objects, and for what lambdas take and give. */
    private static final String ELEMENTS = "";

    private record Call(MethodNode method, List<Integer> arguments) {}

    private final Class<?> owner;
    private final Set<Class<?>> partClasses;
    private final Set<Call> followed = new HashSet<>();

    // These only grow. The read is followed again until they stay the same.
    private final Map<Call, Integer> results = new HashMap<>();
    private final Map<String, Integer> storedByField = new HashMap<>();
    private final Set<Class<?>> freshClasses = new HashSet<>();
    private boolean grown;

    /** The functional interfaces that the JDK may call. */
    private final Set<Class<?>> functions = new HashSet<>();

    /** The other methods that it may call on any object. */
    private final Set<String> callbacks = new HashSet<>();

    // Whether the JDK is given parts, and whether for more than a lookup.
    private boolean passesParts;
    private boolean walksParts;

    private String place = "";

    /** Why the read cannot run on a copy, as a clause. */
    @Nullable
    String obstacle;

    /** Whether its result may depend on the order of a collection. */
    boolean dependsOnOrder;

    /** Whether it takes a monitor or a lock. */
    boolean locks;

    /** Whether it may read an array that comes from an argument or a static variable. */
    boolean readsOutsideArray;

    ReadOnlyCheck(Class<?> owner, Set<Class<?>> partClasses, Method body, int receiver) {
        this.owner = owner;
        this.partClasses = partClasses;
        try {
            do {
                grown = false;
                followed.clear();
                follow(body, operands(body.node().desc, receiver, UNKNOWN));
                if (passesParts || (union(List.copyOf(storedByField.values())) & KEPT) != 0) {
                    partClasses.forEach(type -> callBack(type, KEPT));
                }
                List.copyOf(freshClasses).forEach(type -> callBack(type, FRESH));
            } while (grown && obstacle == null);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            refuse("uses code that cannot be read");
        }
    }

    private int refuse(String why) {
        obstacle = obstacle != null ? obstacle : place + " " + why;
        return 0;
    }

    private static List<Integer> operands(String descriptor, int receiver, int others) {
        return withReceiver(Collections.nCopies(Type.getArgumentCount(descriptor) + 1, others), receiver);
    }

    private static List<Integer> withReceiver(List<Integer> operands, int receiver) {
        List<Integer> changed = new ArrayList<>(operands);
        changed.set(0, receiver);
        return changed;
    }

    private static int union(List<Integer> origins) {
        return origins.stream().reduce(0, (first, second) -> first | second);
    }

    private <K> int grow(Map<K, Integer> origins, K key, int more) {
        int before = origins.getOrDefault(key, 0);
        origins.put(key, before | more);
        grown |= (before | more) != before;
        return before | more;
    }

    private int load(int holder, String field) {
        return (holder & ~FRESH) | ((holder & ~KEPT) == 0 ? 0 : storedByField.getOrDefault(field, 0));
    }

    private int loadElement(int holder) {
        return load(holder, ELEMENTS) | (holder & FRESH);
    }

    private int store(int holder, String field, int value, String what) {
        grow(storedByField, field, value);
        return (holder & KEPT) != 0 ? refuse("assigns " + what) : 0;
    }

    private int follow(Method method, List<Integer> arguments) {
        Call call = new Call(method.node(), arguments);
        if (method.is(Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT) || followed.size() > MOST_CALLS) {
            return refuse("calls " + method.title() + ", whose code cannot be followed");
        }
        if (obstacle != null || !followed.add(call)) {
            return results.getOrDefault(call, 0);
        }
        String caller = place;
        place = method.title();
        int result = ReferenceOrigins.follow(method, arguments, this);
        place = caller;
        return grow(results, call, result);
    }

    @Override
    public int of(Method method, AbstractInsnNode instruction, List<Integer> operands) {
        Class<?> host = method.owner();
        int opcode = instruction.getOpcode();
        noteLocksAndArrays(method, instruction, operands);
        if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            return store(operands.get(0), ELEMENTS, operands.get(2), "an array element");
        }
        if (instruction instanceof FieldInsnNode field) {
            return switch (opcode) {
                case Opcodes.GETFIELD -> load(operands.get(0), field.name);
                case Opcodes.PUTFIELD -> store(operands.get(0), field.name, operands.get(1), "the field " + field.name);
                default -> useStatic(host, field);
            };
        }
        if (instruction instanceof MethodInsnNode call) {
            // A lambda goes on as outside code only after a move.
            return call.name.startsWith("lambda$") ? 0 : call(host, call, operands);
        }
        return switch (opcode) {
            case Opcodes.INVOKEDYNAMIC -> link(host, (InvokeDynamicInsnNode) instruction, operands);
            case Opcodes.NEW -> instantiate(BytecodeReader.load(host, ((TypeInsnNode) instruction).desc));
            case Opcodes.NEWARRAY, Opcodes.ANEWARRAY, Opcodes.MULTIANEWARRAY -> FRESH;
            case Opcodes.AALOAD -> loadElement(operands.get(0));
            case Opcodes.CHECKCAST -> operands.get(0);
            default -> 0;
        };
    }

    private void noteLocksAndArrays(Method method, AbstractInsnNode instruction, List<Integer> operands) {
        int opcode = instruction.getOpcode();
        MethodInsnNode call = instruction instanceof MethodInsnNode invocation ? invocation : null;
        locks |= method.is(Opcodes.ACC_SYNCHRONIZED)
                || opcode == Opcodes.MONITORENTER
                || (call != null && call.owner.startsWith("java/util/concurrent/locks/"));
        boolean readsArray = (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD)
                || (call != null
                        && (call.owner.startsWith("[") || call.desc.contains("[") || call.name.equals("arraycopy")));
        readsOutsideArray |= readsArray && (union(operands) & UNKNOWN) != 0;
    }

    private int instantiate(Class<?> type) {
        grown |= BytecodeReader.isPrograms(type) && freshClasses.add(type);
        return FRESH;
    }

    private int useStatic(Class<?> host, FieldInsnNode access) {
        StaticVariable variable = StaticVariable.of(host, access);
        if (access.getOpcode() == Opcodes.PUTSTATIC || (variable != null && variable.mayDifferByNode())) {
            return refuse("uses the static variable " + access.name + ", of which each node has its own copy");
        }
        return access.owner.startsWith("java/") ? 0 : KEPT | UNKNOWN;
    }

    /** A lambda is followed where it is made. The other call sites are string concatenations, switches and a record's methods. */
    private int link(Class<?> host, InvokeDynamicInsnNode site, List<Integer> captured) {
        for (Object argument : site.bsmArgs) {
            if (argument instanceof Handle target && target.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
                int result = callLambda(host, BytecodeReader.callOf(target), captured, loadElement(FRESH));
                grow(storedByField, ELEMENTS, result);
                boolean supplies = Type.getReturnType(site.desc).equals(Type.getType(Supplier.class));
                return supplies && (result & KEPT) != 0 ? refuse("supplies a part of the object to other code") : FRESH;
            }
        }
        expectCallbacks(site.name, union(captured));
        return 0;
    }

    private int callLambda(Class<?> host, MethodInsnNode target, List<Integer> captured, int others) {
        boolean constructs = target.name.equals("<init>");
        List<Integer> operands = new ArrayList<>(captured);
        if (constructs) {
            operands.add(0, instantiate(BytecodeReader.load(host, target.owner)));
        }
        int count = Type.getArgumentCount(target.desc) + (target.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
        operands.addAll(Collections.nCopies(count - operands.size(), others));
        int result = call(host, target, operands);
        return constructs ? FRESH : ReferenceOrigins.narrow(Type.getReturnType(target.desc), result);
    }

    private int call(Class<?> host, MethodInsnNode call, List<Integer> operands) {
        if (call.name.startsWith(Companion.MEMBER_PREFIX)) {
            return KEPT | UNKNOWN;
        }
        Class<?> type = BytecodeReader.load(host, call.owner);
        if (type.isArray()) {
            grow(storedByField, ELEMENTS, type.getComponentType().isPrimitive() ? 0 : loadElement(operands.get(0)));
            return FRESH;
        }
        if (!BytecodeReader.isJdk(type) && !BytecodeReader.isPrograms(type)) {
            return callRuntime(call, operands);
        }
        Method named = BytecodeReader.find(type, call.name, call.desc);
        if (call.getOpcode() == Opcodes.INVOKESTATIC
                || call.getOpcode() == Opcodes.INVOKESPECIAL
                || (named != null && named.is(Opcodes.ACC_PRIVATE) && !BytecodeReader.isRemote(type))) {
            return named != null ? follow(named, operands) : callInherited(type, call, operands);
        }
        if (BytecodeReader.isRemote(type)) {
            boolean own = call.desc.contains(BytecodeReader.OWN_PARAMETER) || call.name.startsWith("lambda$");
            Method body = named != null && named.is(Opcodes.ACC_PRIVATE)
                    ? named
                    : BytecodeReader.find(owner, call.name, call.desc);
            return own && body != null ? follow(body, operands) : callOn(type, call, operands);
        }
        int receiver = operands.get(0);
        int result = BytecodeReader.isJdk(type) ? callJdk(host, call, operands) : 0;
        if ((receiver & KEPT) != 0) {
            result |= callOnAny(partClasses, type, call, withReceiver(operands, KEPT));
            // A JDK object can hide a part, whose class is then known only by this declaration.
            result |= named != null
                            && !named.is(Opcodes.ACC_ABSTRACT)
                            && partClasses.stream().noneMatch(type::isAssignableFrom)
                    ? follow(named, withReceiver(operands, KEPT))
                    : 0;
            result |= type.isInterface() ? callOnAny(Set.of(owner), type, call, operands) : 0;
        }
        if ((receiver & FRESH) != 0) {
            result |= callOnAny(Set.copyOf(freshClasses), type, call, withReceiver(operands, FRESH));
            if (type.isInterface() && !BytecodeReader.isJdk(type)) {
                grow(storedByField, ELEMENTS, union(operands.subList(1, operands.size())));
                result |= loadElement(FRESH);
            }
        }
        return (receiver & UNKNOWN) == 0
                ? result
                : result | callOnUnknown(type, call, withReceiver(operands, receiver & ~FRESH));
    }

    /** Guards and monitors are harmless. The rest waits or calls, and so could learn of a write that the copy lacks. */
    private int callRuntime(MethodInsnNode call, List<Integer> operands) {
        boolean harmless = call.owner.matches("jp/gen/(Reads|Guards|WeaverMarks)")
                || (call.owner.equals("jp/gen/Monitors") && call.name.matches("enter|lockOf|exit"))
                || call.name.matches("getMachineCnt|hashCode|equals|toString");
        return harmless ? union(operands) : refuse("uses another remote object, waits, or asks for its node");
    }

    private int callOnAny(Set<Class<?>> classes, Class<?> declared, MethodInsnNode call, List<Integer> operands) {
        int result = 0;
        for (Class<?> type : classes) {
            result |= declared.isAssignableFrom(type) ? callOn(type, call, operands) : 0;
        }
        return result;
    }

    private int callOn(Class<?> type, MethodInsnNode call, List<Integer> operands) {
        Method method = BytecodeReader.find(type, call.name, call.desc);
        if (BytecodeReader.isRemote(type)) {
            boolean local = method == null && call.name.matches("hashCode|equals|toString|getClass");
            return local ? 0 : refuse("calls the remote method " + type.getName() + "." + call.name);
        }
        if (type.isHidden() && (method == null || method.is(Opcodes.ACC_ABSTRACT))) {
            return callKeptLambda(type, union(operands));
        }
        return method != null ? follow(method, operands) : callInherited(type, call, operands);
    }

    private int callKeptLambda(Class<?> type, int arguments) {
        MethodInsnNode target = BytecodeReader.targetOf(type);
        return target == null
                ? refuse("calls a lambda that jpc has not compiled")
                : callLambda(
                        type,
                        target,
                        Collections.nCopies(type.getDeclaredFields().length, KEPT),
                        arguments | KEPT | loadElement(FRESH));
    }

    /** A subclass could do anything with what it is given, and any code could stand for an abstract method. */
    private int callOnUnknown(Class<?> type, MethodInsnNode call, List<Integer> operands) {
        if (BytecodeReader.isJdk(type)) {
            return KnownJdkMethods.isFunction(type) && type != Comparator.class ? refuseUnknown(type) : 0;
        }
        int result = 0;
        for (Class<?> subclass : type.isSealed() ? type.getPermittedSubclasses() : new Class<?>[0]) {
            result |= callOnUnknown(subclass, call, operands);
        }
        if (type.isSealed() && Modifier.isAbstract(type.getModifiers())) {
            Method inherited = BytecodeReader.find(type, call.name, call.desc);
            return inherited == null || inherited.is(Opcodes.ACC_ABSTRACT)
                    ? result
                    : result | follow(inherited, operands);
        }
        Method method = BytecodeReader.find(type, call.name, call.desc);
        boolean open = !Modifier.isFinal(type.getModifiers())
                && !type.isSealed()
                && method != null
                && !method.is(Opcodes.ACC_FINAL);
        boolean getsPart = (union(operands.subList(1, operands.size())) & KEPT) != 0;
        return open && getsPart ? refuseUnknown(type) : result | callOn(type, call, operands);
    }

    private int refuseUnknown(Class<?> type) {
        return refuse("calls a " + type.getName() + " from an argument or a static variable, which could be any code");
    }

    /** For a method that a class has from the JDK, or a JDK class's static method or constructor. */
    private int callInherited(Class<?> type, MethodInsnNode call, List<Integer> operands) {
        if (BytecodeReader.isJdk(type)) {
            // A clone's fields are its original's.
            return call.name.equals("clone") ? operands.get(0) : callJdk(type, call, operands);
        }
        boolean collection = PartClass.isCollection(type);
        if (collection && !KnownJdkMethods.isReader(call.name)) {
            return refuse("calls " + type.getName() + "." + call.name + ", which may change it");
        }
        if (call.name.equals("hashCode")
                && !collection
                && (operands.get(0) & KEPT) != 0
                && !Enum.class.isAssignableFrom(type)) {
            return refuse("uses the identity hash code of a " + type.getName());
        }
        String jdk = Enum.class.isAssignableFrom(type)
                ? "java/lang/Enum"
                : collection ? "java/util/Collection" : "java/lang/Object";
        return callJdk(type, new MethodInsnNode(call.getOpcode(), jdk, call.name, call.desc), operands);
    }

    /** A view or an iterator has the origin of its collection. */
    private int callJdk(Class<?> host, MethodInsnNode call, List<Integer> operands) {
        String title = "calls " + call.owner.replace('/', '.') + "." + call.name;
        if (!KnownJdkMethods.onlyComputes(call)) {
            return refuse(title + ", which does more than compute");
        }
        boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
        Type[] parameters = Type.getArgumentTypes(call.desc);
        int all = 0;
        for (int i = 0; i < operands.size(); i++) {
            Type declared = isStatic ? parameters[i] : i == 0 ? Type.getObjectType(call.owner) : parameters[i - 1];
            int origin = ReferenceOrigins.narrow(declared, operands.get(i));
            all |= origin;
            if ((origin & KEPT) != 0 && !KnownJdkMethods.onlyReads(host, call, i)) {
                return refuse(title + ", which may change an object");
            }
            Class<?> type = BytecodeReader.load(host, declared);
            if (origin != 0 && KnownJdkMethods.isFunction(type)) {
                grown |= functions.add(type);
                if ((origin & UNKNOWN) != 0 && type != Comparator.class) {
                    return refuseUnknown(type);
                }
            }
        }
        expectCallbacks(call.name, all);
        boolean viewsPart = !isStatic
                && operands.get(0) == KEPT
                && !KnownJdkMethods.givesCopy(call.name)
                && KnownJdkMethods.functionsOf(host, call).isEmpty();
        boolean holdsNoObjects = call.owner.matches("java/(lang/String.*|io/.*)")
                || (call.owner.equals("java/util/Arrays") && call.desc.matches("\\(\\[[A-Z][^L]*\\).*"));
        if (!viewsPart && !KnownJdkMethods.isLookup(call.name) && !holdsNoObjects) {
            grow(storedByField, ELEMENTS, all);
        }
        if (KnownJdkMethods.givesCopy(call.name)) {
            return FRESH;
        }
        int source = isStatic ? all | FRESH : operands.get(0) == 0 ? FRESH : operands.get(0);
        boolean givesElement = Type.getReturnType(call.desc).equals(Type.getType(Object.class));
        return givesElement ? loadElement(source) | (call.name.equals("get") ? 0 : all) : source;
    }

    private void expectCallbacks(String method, int operands) {
        if (operands != 0) {
            grown |= callbacks.addAll(List.of("equals", "hashCode", "compareTo"));
            grown |= KnownJdkMethods.callsToString(method) && callbacks.add("toString");
            functions.addAll(ObjectParts.ORDERS);
        }
        if ((operands & KEPT) != 0) {
            boolean walks = !KnownJdkMethods.isLookup(method);
            grown |= !passesParts || (walks && !walksParts);
            passesParts = true;
            walksParts |= walks;
            dependsOnOrder |= walks && !method.matches("equals|hashCode|compareTo|contains.*");
        }
    }

    /** Follows what the JDK may call on an object of this class. */
    private void callBack(Class<?> type, int origin) {
        place = "the JDK";
        List<Class<?>> called = functions.stream()
                .filter(function -> function.isAssignableFrom(type))
                .toList();
        if (type.isHidden()) {
            grow(storedByField, ELEMENTS, called.isEmpty() ? 0 : callKeptLambda(type, 0));
            return;
        }
        // A lookup calls only keys, and no state is cached whose keys are remote objects with such methods.
        if (callbacks.isEmpty() || (BytecodeReader.isRemote(type) && !walksParts)) {
            return;
        }
        Set<String> names = new HashSet<>(callbacks);
        called.forEach(function -> Stream.of(function.getMethods()).forEach(method -> names.add(method.getName())));
        boolean container = PartClass.isCollection(type)
                || Iterable.class.isAssignableFrom(type)
                || Iterator.class.isAssignableFrom(type);
        for (Class<?> level : BytecodeReader.supertypesOf(type)) {
            for (MethodNode method :
                    BytecodeReader.isPrograms(level) ? BytecodeReader.methodsOf(level) : List.<MethodNode>of()) {
                if ((method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PUBLIC)) == Opcodes.ACC_PUBLIC
                        && !method.desc.contains(BytecodeReader.OWN_PARAMETER)
                        && (names.contains(method.name) || (container && KnownJdkMethods.isReader(method.name)))) {
                    MethodInsnNode call = new MethodInsnNode(Opcodes.INVOKEVIRTUAL, "", method.name, method.desc);
                    grow(storedByField, ELEMENTS, callOn(type, call, operands(method.desc, origin, KEPT | FRESH)));
                }
            }
        }
    }
}
