package jp.internal.checks.insert;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the classes and members that the code of one class names, and tells which of them that class may use. */
final class ProgramMembers {
    /** @param method null if the search ended at a class of the JDK, or at one without a file */
    record Callee(String owner, @Nullable MethodNode method) {}

    record Variable(String owner, FieldNode field) {}

    /** The class that is being rewritten. It need not have a file. */
    final ClassNode host;

    private final LoaderClasses classes;

    ProgramMembers(ClassNode host, LoaderClasses classes) {
        this.host = host;
        this.classes = classes;
    }

    @Nullable
    ClassNode outline(String name) {
        return name.equals(host.name) ? host : classes.find(name, false);
    }

    /** Searches the class and its superclasses. */
    Callee method(String owner, String name, String descriptor, boolean withCode) {
        ClassNode type = owner.equals(host.name) ? host : classes.find(owner, withCode);
        if (type == null || type.superName == null) {
            return new Callee(owner, null);
        }
        for (MethodNode method : type.methods) {
            if (method.name.equals(name) && method.desc.equals(descriptor)) {
                return new Callee(owner, method);
            }
        }
        return method(type.superName, name, descriptor, withCode);
    }

    /** Follows JVMS 5.4.3.2. Gives null for a field of the JDK. */
    @Nullable
    Variable field(String owner, String name, String descriptor) {
        ClassNode type = outline(owner);
        if (type == null) {
            return null;
        }
        for (FieldNode field : type.fields) {
            if (field.name.equals(name) && field.desc.equals(descriptor)) {
                return new Variable(owner, field);
            }
        }
        for (String implemented : type.interfaces) {
            Variable constant = field(implemented, name, descriptor);
            if (constant != null) {
                return constant;
            }
        }
        return type.superName == null ? null : field(type.superName, name, descriptor);
    }

    /** Whether the host may cast to this type, or load its class as a constant. */
    boolean mayName(Type type) {
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        if (element.getSort() != Type.OBJECT || isInHostsPackage(element.getInternalName())) {
            return true;
        }
        ClassNode outline = outline(element.getInternalName());
        return outline == null
                ? LoaderClasses.isJdk(element.getInternalName())
                : (outline.access & Opcodes.ACC_PUBLIC) != 0;
    }

    boolean mayRead(Variable variable) {
        ClassNode owner = outline(variable.owner);
        if (owner == null || !mayName(Type.getObjectType(variable.owner))) {
            return false;
        }
        if ((variable.field.access & Opcodes.ACC_PRIVATE) != 0) {
            return nestOf(owner).equals(nestOf(host));
        }
        return (variable.field.access & Opcodes.ACC_PUBLIC) != 0 || isInHostsPackage(variable.owner);
    }

    private static String nestOf(ClassNode type) {
        return Objects.requireNonNullElse(type.nestHostClass, type.name);
    }

    private boolean isInHostsPackage(String name) {
        return LoaderClasses.packageOf(name).equals(LoaderClasses.packageOf(host.name));
    }
}
