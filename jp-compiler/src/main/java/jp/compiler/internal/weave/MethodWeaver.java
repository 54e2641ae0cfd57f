package jp.compiler.internal.weave;

import java.util.List;
import java.util.Objects;
import jp.compiler.internal.bytecode.Abi;
import jp.compiler.internal.classfile.ClassFacts;
import jp.compiler.internal.classfile.FormatAttribute;
import jp.compiler.internal.link.MemberResolver;
import jp.compiler.internal.weave.closures.InnerClassWeaver;
import jp.compiler.internal.weave.closures.LambdaWeaver;
import jp.compiler.internal.weave.handles.RemoteNewWeaver;
import jp.compiler.internal.weave.handles.WovenClass;
import jp.compiler.internal.weave.monitors.MonitorWeaver;
import jp.compiler.internal.weave.paths.CursorRelease;
import jp.compiler.internal.weave.paths.PathSegment;
import jp.compiler.internal.weave.paths.PathWeaver;
import jp.compiler.internal.weave.paths.PinRemover;
import jp.compiler.internal.weave.paths.SegmentFinder;
import jp.compiler.internal.weave.scope.OwnScope;
import jp.compiler.internal.weave.scope.RoleInterpreter;
import jp.compiler.internal.weave.scope.RoleValue;
import jp.compiler.internal.weave.scope.RoleValue.Kind;
import jp.compiler.internal.weave.sharing.SharedStoreWeaver;
import jp.gen.Companion;
import karmi.weaver.spi.bytecode.AccessFlags;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.MethodNodes;
import karmi.weaver.spi.bytecode.StackFlow;
import karmi.weaver.spi.bytecode.StackFlow.Step;
import karmi.weaver.spi.bytecode.StackSpill;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Gives one method's code its distributed meaning, in one scope. */
final class MethodWeaver {
    private static final List<String> IDENTITY_MARKS = List.of("$pin", "$update", "$outside");

    private final WovenClass currentClass;
    private final MemberResolver resolver;
    private final LambdaWeaver lambdas;
    private final MethodNode method;
    private final OwnScope scope;
    private final InsnList code;
    private boolean usedScope;

    MethodWeaver(WovenClass currentClass, LambdaWeaver lambdas, MethodNode method, OwnScope scope) {
        this.currentClass = currentClass;
        this.resolver = currentClass.resolver;
        this.lambdas = lambdas;
        this.method = method;
        this.scope = scope;
        this.code = method.instructions;
    }

    /** Returns whether the result differs from what outside code would get. */
    boolean weave() {
        if (!MethodNodes.hasCode(method)) {
            return false;
        }
        ProtectedAccess.inlineFieldAccessors(method, resolver);
        new SharedStoreWeaver(currentClass, method).weave();
        PinRemover.removeNeedless(currentClass, method, scope);
        MonitorWeaver monitors = new MonitorWeaver(method);
        StackFlow flow = new StackFlow(currentClass.node.name, method, new RoleInterpreter(resolver, scope));
        List<PathSegment> segments = new SegmentFinder(resolver, scope, flow).segments();
        CursorRelease.addHandlers(method, flow, segments);
        new RemoteNewWeaver(currentClass, method, flow).place();
        for (Step step : flow.steps) {
            RoleValue ownMonitor = monitors.visit(flow, step);
            usedScope |= ownMonitor != null && resolver.index.isRemote(ownMonitor.type);
            visit(step);
        }
        new PathWeaver(currentClass, method).replace(segments);
        for (Step step : flow.steps) {
            removeIfSpent(step);
        }
        return usedScope;
    }

    private void visit(Step step) {
        AbstractInsnNode instruction = step.instruction();
        if (instruction instanceof FieldInsnNode access) {
            visitField(step, access);
        } else if (instruction instanceof InvokeDynamicInsnNode site && LambdaWeaver.isLambda(site)) {
            usedScope |= lambdas.weave(step, site, scope);
        } else if (instruction instanceof MethodInsnNode call) {
            if (call.name.equals("<init>")) {
                visitConstructor(step, call);
            } else if (call.getOpcode() == Opcodes.INVOKESTATIC) {
                visitStaticCall(step, call);
            } else {
                visitCall(step, call);
            }
        }
    }

    private void visitField(Step step, FieldInsnNode access) {
        ClassIndex.Field field = resolver.remoteField(access);
        if (field == null) {
            return;
        }
        if (!AccessFlags.hasAny(field.node().access, Opcodes.ACC_STATIC)) {
            usedScope |= RoleValue.ofOperand(step, 0, Kind.SELF) != null;
        } else if (!resolver.isReplicated(field)) {
            usedScope |= field.owner().name.equals(scope.statics());
        } else if (!(method.name.equals(Companion.INITIALIZER) && field.owner() == currentClass.node)) {
            code.set(
                    access,
                    new MethodInsnNode(
                            Opcodes.INVOKESTATIC, access.owner, Abi.replicaMethod(access.name), "()" + access.desc));
        }
    }

    private void visitCall(Step step, MethodInsnNode call) {
        RoleValue self = RoleValue.ofOperand(step, 0, Kind.SELF);
        if (self != null && resolver.index.isRemote(self.type)) {
            MethodInsnNode body = resolver.bodyOf(call, self.type.getInternalName());
            if (body != null) {
                callOwn(call, body);
            }
        }
    }

    private void visitStaticCall(Step step, MethodInsnNode call) {
        if (Abi.isMark(call, "$arraycopy") || Abi.isMark(call, "$arraycopyWithin")) {
            boolean pinned = RoleValue.ofOperand(step, 0, Kind.CURSOR) != null
                    || RoleValue.ofOperand(step, 2, Kind.CURSOR) != null;
            code.set(
                    call,
                    pinned
                            ? Abi.CURSORS.call(call.name.substring(1))
                            : new MethodInsnNode(Opcodes.INVOKESTATIC, "java/lang/System", "arraycopy", call.desc));
        } else if (call.owner.equals("java/lang/Class") && call.name.equals("forName")) {
            followForName(call);
        } else if (resolver.index.isRemote(call.owner)) {
            ClassIndex.Method callee = resolver.index.method(call.owner, call.name, call.desc);
            boolean own = ProtectedAccess.isAccessor(call.name)
                    ? RoleValue.ofOperand(step, 0, Kind.SELF) != null
                    : callee != null && callee.owner().name.equals(scope.statics());
            MethodInsnNode body = own ? resolver.bodyOf(call, call.owner) : null;
            if (body != null) {
                callOwn(call, body);
            }
        }
    }

    /** The form with a module never initializes, and the one with a class loader is told whether to. */
    private void followForName(MethodInsnNode call) {
        List<Type> parameters = List.of(Type.getArgumentTypes(call.desc));
        InsnList after = new InsnList();
        if (parameters.size() == 1) {
            after.add(new InsnNode(Opcodes.ICONST_1));
        } else if (parameters.size() == 3) {
            StackSpill flagAndLoader = new StackSpill(method, parameters.subList(1, 3));
            code.insertBefore(call, flagAndLoader.store());
            code.insertBefore(call, flagAndLoader.load());
            after.add(flagAndLoader.load());
            after.add(new InsnNode(Opcodes.POP));
        } else {
            return;
        }
        after.add(Abi.REFLECTION.call("loaded"));
        code.insert(call, after);
    }

    /** An inner object is own code if own code makes it, for its own enclosing instance. */
    private void visitConstructor(Step step, MethodInsnNode call) {
        if (call.owner.startsWith("java/")) {
            return;
        }
        if (resolver.index.isRemote(call.owner)) {
            if (RoleValue.ofOperand(step, 0, Kind.SELF) != null) {
                visitChainedConstructor(call);
            }
            return;
        }
        ClassFacts made = resolver.facts.of(call.owner);
        boolean own = (made.isClosure() && !made.hasOwnOuter)
                ? Objects.equals(made.staticOwner, scope.statics())
                : InnerClassWeaver.passesOwnOuter(step, resolver.index.find(call.owner));
        MethodInsnNode body = own ? resolver.bodyOf(call, call.owner) : null;
        if (body != null) {
            callOwn(call, body);
        }
    }

    /** See {@link ConstructorGuards}. */
    private void visitChainedConstructor(MethodInsnNode call) {
        if (call.owner.equals(currentClass.node.name)) {
            MethodInsnNode delegate = resolver.bodyOf(call, call.owner);
            if (delegate != null) {
                callOwn(call, delegate);
            }
        } else if (call.owner.equals(FormatAttribute.REMOTE_OBJECT) && resolver.canMove(currentClass.type())) {
            ConstructorGuards.enterAfter(method, call);
        }
    }

    private void callOwn(MethodInsnNode call, MethodInsnNode body) {
        usedScope = true;
        code.insertBefore(call, new InsnNode(Opcodes.ACONST_NULL));
        code.set(call, body);
    }

    /** Marks have said what they had to, and a cursor is no longer of the type that javac casts it to. */
    private void removeIfSpent(Step step) {
        AbstractInsnNode instruction = step.instruction();
        if (IDENTITY_MARKS.stream().anyMatch(mark -> Abi.isMark(instruction, mark))
                || (step.opcode() == Opcodes.CHECKCAST && RoleValue.ofOperand(step, 0, Kind.CURSOR) != null)) {
            code.remove(instruction);
        }
    }
}
