package jp.internal.inspect;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jp.gen.Companion;
import jp.internal.values.CopiedClasses;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Lists what the instance code of a class does that could share local objects with the rest of its node, or that depends on the
 * node. All that enters or leaves a remote object is copied, so sharing takes a static variable, another thread, or {@code clone}.
 * The code includes the static methods that it calls, and the local classes that it uses. Each finding is a clause for a message.
 */
final class SharingScan {
    /** Beyond so many it gives up. */
    private static final int MOST_SECTIONS = 500;

    /** What a thread or an executor is given. */
    private static final List<Class<?>> TASKS =
            List.of(Runnable.class, Callable.class, Supplier.class, ForkJoinTask.class);

    private static final ClassValue<SharingScan> OF_CLASS = new ClassValue<>() {
        @Override
        protected SharingScan computeValue(Class<?> type) {
            return new SharingScan(type);
        }
    };

    /** @param method the name of static methods or of a lambda's, or null for all instance code */
    private record Section(Class<?> type, @Nullable String method) {}

    private final Set<Section> seen = new HashSet<>();
    private final ArrayDeque<Section> unread = new ArrayDeque<>();

    /** Each with the class that uses it. */
    final Map<StaticVariable, Class<?>> variables = new LinkedHashMap<>();

    /** The types through which it can call code that it does not name. */
    final Set<Class<?>> calledTypes = new HashSet<>();

    /** The declared types of its tasks, and of what they capture. */
    final Set<Class<?>> taskTypes = new HashSet<>();

    /** The lambdas and inner classes that are tasks, as {@link #closureOf} names them. */
    final Set<String> taskClosures = new HashSet<>();

    /** Those that would get copies of their object's parts if they were outside code. */
    final Set<String> copyingClosures = new HashSet<>();

    /** How it could share any object, other than by a static variable. */
    @Nullable
    String leak;

    /** How it hands work to another thread. */
    @Nullable
    String threadUse;

    /** Why it could behave differently after any move. */
    @Nullable
    String nodeDependence;

    boolean callsHashCode;
    boolean makesAccessOrderedMap;

    private SharingScan(Class<?> type) {
        try {
            MethodInsnNode target = BytecodeReader.targetOf(type);
            if (target != null) {
                call(type, target);
                add(BytecodeReader.load(type, target.owner), target.name);
            } else {
                add(type, null);
            }
            while (seen.size() <= MOST_SECTIONS && !unread.isEmpty()) {
                read(unread.remove());
            }
        } catch (RuntimeException | LinkageError e) {
            leak = "the code of " + type.getName() + " cannot be read";
        }
        seen.clear();
        unread.clear();
    }

    static SharingScan of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    /** The scans of these classes, and of all that their code may have been given behind the types that it calls. */
    static Set<SharingScan> ofAll(Collection<Class<?>> types) {
        Set<SharingScan> scans = new LinkedHashSet<>();
        ArrayDeque<Class<?>> due = new ArrayDeque<>(types);
        while (!due.isEmpty()) {
            SharingScan scan = of(due.remove());
            if (scans.add(scan)) {
                due.addAll(CopiedClasses.subtypesOf(scan.calledTypes));
            }
        }
        return scans;
    }

    /** Says how an object of this class could be shared, or gives null. */
    @Nullable
    String leakOf(Class<?> part) {
        for (Map.Entry<StaticVariable, Class<?>> use : variables.entrySet()) {
            if (use.getKey().mayLeadTo(part)) {
                return use.getValue().getName() + " uses the static variable "
                        + use.getKey().name();
            }
        }
        return leak;
    }

    private void add(Class<?> type, @Nullable String method) {
        if (!BytecodeReader.isPrograms(type) || !seen.add(new Section(type, method))) {
            return;
        }
        if (seen.size() > MOST_SECTIONS) {
            leak = "its code is too large to follow";
        }
        unread.add(new Section(type, method));
        if (type.getSuperclass() != null) {
            add(type.getSuperclass(), method);
        }
        if (method == null) {
            for (Class<?> face : type.getInterfaces()) {
                add(face, null);
            }
        }
    }

    private void read(Section section) {
        Class<?> host = section.type;
        for (MethodNode method : BytecodeReader.methodsOf(host)) {
            if (section.method == null
                    ? (method.access & Opcodes.ACC_STATIC) == 0
                    : method.name.equals(section.method)) {
                read(host, method);
            }
        }
        if (section.method != null) {
            return;
        }
        if (BytecodeReader.isRemote(host)) {
            leak = Cloneable.class.isAssignableFrom(host) ? host.getName() + " is Cloneable" : leak;
        } else if (isTask(host) && !host.isInterface()) {
            taskTypes.add(host);
            taskClosures.add(host.getName());
        }
    }

    private void read(Class<?> host, MethodNode method) {
        if ((method.access & Opcodes.ACC_NATIVE) != 0) {
            leak = host.getName() + "." + method.name + " is native";
            nodeDependence = leak;
        }
        Class<?> outer =
                method.name.startsWith("lambda$") && BytecodeReader.isRemote(host) ? host : remoteOuterOf(host);
        for (AbstractInsnNode step : method.instructions) {
            switch (step.getOpcode()) {
                case Opcodes.GETSTATIC, Opcodes.PUTSTATIC -> use(host, (FieldInsnNode) step);
                case Opcodes.IF_ACMPEQ, Opcodes.IF_ACMPNE -> compare(host, step);
                case Opcodes.INVOKEDYNAMIC -> link(host, (InvokeDynamicInsnNode) step);
                default -> {
                    if (step instanceof MethodInsnNode call) {
                        call(host, call);
                        if (outer != null && copiesFrom(outer, call)) {
                            copyingClosures.add(outer == host ? lambdaOf(host.getName(), method.name) : host.getName());
                        }
                    }
                }
            }
        }
    }

    private void use(Class<?> host, FieldInsnNode access) {
        StaticVariable variable = StaticVariable.of(host, access);
        if (variable != null && variables.putIfAbsent(variable, host) == null && variable.mayDifferByNode()) {
            dependsOnNode(
                    host, "uses the static variable " + variable.name() + ", of which each node has its own copy");
        }
    }

    private void dependsOnNode(Class<?> host, String how) {
        nodeDependence = nodeDependence != null ? nodeDependence : host.getName() + " " + how;
    }

    /** Looks for a constant, whose copy would be another object, among the last loads. */
    private void compare(Class<?> host, AbstractInsnNode comparison) {
        int loads = 0;
        for (AbstractInsnNode step = comparison.getPrevious(); step != null && loads < 2; step = step.getPrevious()) {
            if (step instanceof LdcInsnNode literal && literal.cst instanceof String) {
                nodeDependence = host.getName() + " compares with a string literal by identity";
            } else if (step instanceof FieldInsnNode field && step.getOpcode() == Opcodes.GETSTATIC) {
                Class<?> type = BytecodeReader.load(host, Type.getType(field.desc));
                if (!type.isPrimitive() && !type.isEnum() && !BytecodeReader.isRemote(type)) {
                    nodeDependence = host.getName() + " compares with " + field.owner.replace('/', '.') + "."
                            + field.name + " by identity";
                }
            }
            int kind = step.getType();
            loads += kind == AbstractInsnNode.JUMP_INSN
                    ? 2
                    : kind == AbstractInsnNode.VAR_INSN
                                    || kind == AbstractInsnNode.LDC_INSN
                                    || step.getOpcode() == Opcodes.GETSTATIC
                            ? 1
                            : 0;
        }
    }

    private void link(Class<?> host, InvokeDynamicInsnNode site) {
        boolean task = isTask(BytecodeReader.load(host, Type.getReturnType(site.desc)))
                || (site.getNext() instanceof MethodInsnNode taker && KnownJdkMethods.usesThreads(taker));
        for (Object argument : site.bsmArgs) {
            if (argument instanceof Handle target && target.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
                call(host, BytecodeReader.callOf(target));
                if (target.getName().startsWith("lambda$")) {
                    add(host, target.getName());
                }
                if (task) {
                    taskClosures.add(lambdaOf(target.getOwner(), target.getName()));
                    Stream.of(Type.getArgumentTypes(site.desc))
                            .forEach(captured -> taskTypes.add(BytecodeReader.load(host, captured)));
                }
            }
        }
    }

    private void call(Class<?> host, MethodInsnNode call) {
        String calls = "calls " + call.owner.replace('/', '.') + "." + call.name;
        if (KnownJdkMethods.usesThreads(call)) {
            threadUse = host.getName() + " " + calls;
            leak = threadUse;
        } else if (KnownJdkMethods.keepsObjects(call)) {
            leak = host.getName() + " " + calls;
        } else if (KnownJdkMethods.dependsOnNode(call) || call.name.equals("getMachineID")) {
            dependsOnNode(host, calls + ", whose result depends on the node");
        }
        callsHashCode |= call.name.matches("hash(Code)?") && call.owner.startsWith("java/");
        makesAccessOrderedMap |= call.owner.equals("java/util/LinkedHashMap") && call.desc.equals("(IFZ)V");
        Class<?> type = BytecodeReader.load(host, call.owner);
        if (call.getOpcode() == Opcodes.INVOKESTATIC) {
            add(type, call.name);
        } else if (!BytecodeReader.isRemote(type)) {
            // A call of a remote object is either own code, which is read anyway, or copies.
            add(type, null);
            if (type != Object.class && type != Record.class && call.getOpcode() != Opcodes.INVOKESPECIAL) {
                calledTypes.add(type);
            }
        }
        if (BytecodeReader.isJdk(type)) {
            calledTypes.addAll(KnownJdkMethods.functionsOf(host, call));
        }
    }

    /** Names the source of a class: a lambda's versions for own and outside code have one name. */
    static String closureOf(Class<?> type) {
        MethodInsnNode target = BytecodeReader.targetOf(type);
        return target == null ? type.getName() : lambdaOf(target.owner, target.name);
    }

    private static String lambdaOf(String host, String method) {
        return host.replace('/', '.') + "." + method.replaceFirst("(\\$\\d+)\\$\\d+$", "$1");
    }

    private static boolean isTask(Class<?> type) {
        return TASKS.stream().anyMatch(task -> task.isAssignableFrom(type));
    }

    /** The remote class whose object an inner class's objects belong to, if any. */
    private static @Nullable Class<?> remoteOuterOf(Class<?> type) {
        for (Field field : type.getDeclaredFields()) {
            if (field.isSynthetic()
                    && !Modifier.isStatic(field.getModifiers())
                    && field.getName().contains("this$")) {
                return BytecodeReader.isRemote(field.getType()) ? field.getType() : remoteOuterOf(field.getType());
            }
        }
        return null;
    }

    /** Whether it is outside code's call or path on an object of that class, and passes something that can change. */
    private static boolean copiesFrom(Class<?> outer, MethodInsnNode call) {
        List<Type> operands = List.of(Type.getArgumentTypes(call.desc));
        boolean path = call.owner.endsWith(Companion.SUFFIX) && !operands.isEmpty();
        Class<?> target = BytecodeReader.load(outer, path ? operands.get(0) : Type.getObjectType(call.owner));
        if (!BytecodeReader.isRemote(target)
                || !BytecodeReader.isPrograms(target)
                || !target.isAssignableFrom(outer)
                || (!path && call.getOpcode() == Opcodes.INVOKESTATIC)
                || call.desc.contains(BytecodeReader.OWN_PARAMETER)
                || call.name.startsWith("lambda$")) {
            return false;
        }
        // A generic parameter or result, or a path's cursor, has the type Object.
        return Stream.concat(operands.stream(), Stream.of(Type.getReturnType(call.desc)))
                .map(type -> BytecodeReader.load(outer, type))
                .anyMatch(type -> !StaticVariable.isValue(type));
    }
}
