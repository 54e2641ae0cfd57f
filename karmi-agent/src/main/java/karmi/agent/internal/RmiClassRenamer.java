package karmi.agent.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** Makes of a class file what changing the three imports would have. */
final class RmiClassRenamer {
    private static final String UNICAST = "karmi/rmi/UnicastRemoteObject";

    private static final Map<String, String> NAMES = Map.of(
            "java/rmi/server/UnicastRemoteObject", UNICAST,
            "java/rmi/Naming", "karmi/rmi/Naming",
            "java/rmi/registry/LocateRegistry", "karmi/rmi/LocateRegistry");

    private RmiClassRenamer() {}

    static boolean concerns(byte[] classFile) {
        String text = new String(classFile, ISO_8859_1);
        for (String name : NAMES.keySet()) {
            if (text.contains(name)) {
                return true;
            }
        }
        return text.contains("java/rmi/server/RemoteServer") || text.contains("java/rmi/server/RemoteObject");
    }

    static byte[] apply(byte[] classFile) {
        ClassWriter writer = new ClassWriter(0);
        ClassVisitor redirecting = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                return new Redirection(super.visitMethod(access, name, type, signature, thrown));
            }
        };
        new ClassReader(classFile).accept(new ClassRemapper(redirecting, new SimpleRemapper(Opcodes.ASM9, NAMES)), 0);
        return writer.toByteArray();
    }

    private static String ownerOf(String owner, String method) {
        boolean above = owner.equals("java/rmi/server/RemoteServer") || owner.equals("java/rmi/server/RemoteObject");
        return above && (method.equals("getClientHost") || method.equals("toStub")) ? UNICAST : owner;
    }

    /** Programs also call two of that class's static methods by the names of its superclasses. */
    private static final class Redirection extends MethodVisitor {
        Redirection(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
            super.visitMethodInsn(opcode, ownerOf(owner, name), name, type, isInterface);
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String type, Handle bootstrap, Object... constants) {
            Object[] changed = constants.clone();
            for (int i = 0; i < changed.length; i++) {
                if (changed[i] instanceof Handle method) {
                    String owner = ownerOf(method.getOwner(), method.getName());
                    changed[i] = new Handle(
                            method.getTag(), owner, method.getName(), method.getDesc(), method.isInterface());
                }
            }
            super.visitInvokeDynamicInsn(name, type, bootstrap, changed);
        }
    }
}
