package jp.compiler.internal.weave;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.classfile.FormatAttribute;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.weave.caching.ReadClassifier;
import jp.compiler.internal.weave.closures.InnerClassWeaver;
import jp.compiler.internal.weave.closures.LambdaWeaver;
import jp.compiler.internal.weave.handles.RemoteMethodSplitter;
import jp.compiler.internal.weave.handles.TargetEffect;
import jp.compiler.internal.weave.handles.WovenClass;
import jp.compiler.internal.weave.scope.OwnScope;
import jp.compiler.internal.weave.sharing.SharedStaticsWeaver;
import jp.compiler.internal.weave.sharing.SharedStoreWeaver;
import jp.gen.Companion;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.MethodNodes;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;

/**
 * Weaves one class in five stages, each of which all classes finish before the next starts. After the second, a class
 * that is being compiled has the same members as one from a jar, so the code of both is linked alike.
 */
final class ClassWeaver {
    final WovenClass currentClass;

    private final ClassNode node;
    private final LambdaWeaver lambdas;
    private final InnerClassWeaver innerObjects;
    private final SharedStaticsWeaver sharedStatics;
    private final boolean remote;

    /** The user's code, and the scope that it runs in. */
    private final Map<MethodNode, OwnScope> code = new LinkedHashMap<>();

    private final Map<MethodNode, TargetEffect> handles = new LinkedHashMap<>();
    private List<MethodNode> delegates = List.of();
    private @Nullable StaticsWeaver statics;
    private boolean hasInitializer;

    ClassWeaver(WovenClass currentClass) {
        this.currentClass = currentClass;
        this.node = currentClass.node;
        this.lambdas = new LambdaWeaver(currentClass, this::weaveBody);
        this.innerObjects = new InnerClassWeaver(currentClass, this::weaveBody);
        this.sharedStatics = new SharedStaticsWeaver(currentClass);
        this.remote = currentClass.resolver.index.isRemote(node.name);
    }

    /** Marks a remote class as jpc's. */
    void stamp() {
        if (remote) {
            Map<String, List<String>> constructors = new HashMap<>(currentClass.facts.parameterNames);
            constructors.keySet().removeIf(key -> !key.startsWith("<init>"));
            node.visitAttribute(new FormatAttribute(Companion.FORMAT, StaticsWeaver.stripFinal(node), constructors));
        }
    }

    /** Adds the members that other classes link to. Superclasses come first. */
    void declare() {
        if (remote) {
            sharedStatics.declareInRemoteClass();
        } else {
            sharedStatics.declareInPlainClass();
        }
        for (MethodNode method : List.copyOf(node.methods)) {
            shareParameters(method, new SharedStoreWeaver(currentClass, method).onEntry());
            code.put(method, OwnScope.OUTSIDE);
            FieldInsnNode access = ProtectedAccess.isAccessor(method.name)
                    ? ProtectedAccess.fieldAccessIn(method, currentClass.resolver)
                    : null;
            if (access != null) {
                currentClass.resolver.fieldAccessors.put(node.name + "." + method.name, access);
                node.methods.remove(method);
                code.remove(method);
            } else if (remote) {
                declareRemote(method);
            } else if (currentClass.facts.isClosure() && method.name.equals("<init>")) {
                declareOwnConstructor(method);
            }
        }
        if (remote) {
            delegates = ConstructorGuards.addDelegates(currentClass);
            delegates.forEach(delegate -> code.put(delegate, OwnScope.THIS));
            new RemoteMethodSplitter(currentClass).addForwardingBodies();
            ProtectedAccess.declare(node);
            statics = new StaticsWeaver(currentClass);
            MethodNode initializer = statics.declare();
            if (initializer != null) {
                hasInitializer = true;
                code.put(initializer, new OwnScope(Set.of(), node.name));
            }
        } else if (currentClass.facts.isClosure()) {
            innerObjects.declareFlag();
        }
    }

    private static void shareParameters(MethodNode method, InsnList entry) {
        if (entry.size() > 0) {
            AbstractInsnNode[] instructions = entry.toArray();
            entry.clear();
            MethodNodes.prepend(method, instructions);
        }
    }

    private void declareRemote(MethodNode method) {
        RemoteMethodSplitter methods = new RemoteMethodSplitter(currentClass);
        if (method.name.equals("<clinit>")) {
            code.remove(method);
        } else if (method.name.equals("<init>") || SerializationHooks.isHook(method)) {
            code.put(method, OwnScope.THIS);
        } else if (AccessFlags.hasAny(method.access, Opcodes.ACC_BRIDGE) || ProtectedAccess.isAccessor(method.name)) {
            // These only pass a call on: as they are to a handle, and as bodies to a body.
            code.put(methods.addBody(method), OwnScope.THIS);
        } else if (!MethodNodes.isStatic(method) || currentClass.facts.onNodeZero.contains(method.name + method.desc)) {
            code.put(
                    methods.addBody(method),
                    MethodNodes.isStatic(method) ? new OwnScope(Set.of(), node.name) : OwnScope.THIS);
            code.remove(method);
            handles.put(method, TargetEffect.WRITES);
        }
    }

    private void declareOwnConstructor(MethodNode constructor) {
        MethodNode own = Abi.ownCopy(constructor);
        node.methods.add(own);
        code.put(own, innerObjects.scopeOf(own));
    }

    void weaveCode() {
        code.forEach(this::weave);
    }

    /** Finds the methods that only read. Aggregation comes later, since its jumps would look like loops. */
    void classify() {
        handles.replaceAll(
                (method, effect) -> MethodNodes.isStatic(method) ? effect : ReadClassifier.of(currentClass, method));
    }

    /** Writes the handles. Returns the generated classes that go with this one. */
    List<ClassNode> finish() {
        handles.forEach((method, effect) -> {
            InsnList entry = new SharedStoreWeaver(currentClass, method).onEntry();
            new RemoteMethodSplitter(currentClass).writeHandle(method, effect);
            shareParameters(method, entry);
        });
        if (!remote) {
            sharedStatics.finishPlainClass();
        }
        List<ClassNode> generated = new ArrayList<>();
        if (remote || !currentClass.companion.isEmpty()) {
            generated.add(currentClass.companion.finish(hasInitializer));
            ProtectedAccess.legalize(currentClass.companion.node, currentClass.resolver);
        }
        if (statics != null) {
            generated.add(statics.replicas);
            SerializationHooks.guard(currentClass);
        }
        ProtectedAccess.legalize(node, currentClass.resolver);
        return generated;
    }

    private void weave(MethodNode method, OwnScope scope) {
        boolean constructor = ConstructorGuards.isConstructor(method);
        if (!currentClass.facts.isClosure() || MethodNodes.isStatic(method)) {
            weaveBody(method, scope);
        } else if (constructor) {
            innerObjects.weaveConstructor(method, scope);
        } else {
            innerObjects.weaveMethod(method);
        }
        if (remote
                && constructor
                && currentClass.resolver.canMove(currentClass.type())
                && !delegates.contains(method)) {
            ConstructorGuards.leaveAtEnd(currentClass, method);
        }
        boolean plainStatic = MethodNodes.isStatic(method) && !AccessFlags.hasAny(method.access, Opcodes.ACC_SYNTHETIC);
        if (remote && (constructor || plainStatic) && MethodNodes.hasCode(method)) {
            MethodNodes.prepend(method, MemberResolver.initialize(node.name, node.name));
        }
    }

    private boolean weaveBody(MethodNode method, OwnScope scope) {
        return new MethodWeaver(currentClass, lambdas, method, scope).weave();
    }
}
