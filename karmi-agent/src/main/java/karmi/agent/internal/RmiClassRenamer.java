package karmi.agent.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import karmi.weaver.spi.bytecode.ClassIndex;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.ClassNode;

/** Makes of a class file what changing the three imports would have. */
final class RmiClassRenamer {
    private static final String UNICAST = "karmi/rmi/UnicastRemoteObject";

    private static final String STUB_FORMS = "karmi/rmi/spi/JdkStubForms";
    private static final String MARSHALLED = "java/rmi/MarshalledObject";
    private static final String JMX_FACTORY = "javax/management/remote/JMXConnectorServerFactory";
    private static final String JMX_SERVER = "javax/management/remote/rmi/RMIConnectorServer";
    private static final String URL_AND_ENVIRONMENT = "(Ljavax/management/remote/JMXServiceURL;Ljava/util/Map;";
    private static final Map<String, String> NAMES = Map.of(
            "java/rmi/server/UnicastRemoteObject", UNICAST,
            "java/rmi/Naming", "karmi/rmi/Naming",
            "java/rmi/registry/LocateRegistry", "karmi/rmi/LocateRegistry");

    /** The superclasses of {@code UnicastRemoteObject}, and their static methods that it hides. */
    private static final List<String> BASES = List.of("java/rmi/server/RemoteServer", "java/rmi/server/RemoteObject");

    private static final Map<String, String> STATICS =
            Map.of("getClientHost", "()Ljava/lang/String;", "toStub", "(Ljava/rmi/Remote;)Ljava/rmi/Remote;");

    private RmiClassRenamer() {}

    /** The agent asks only about the classes in which {@link ConstantPoolScan} has found a name of RMI or JMX. */
    static boolean concerns(byte[] classFile, ClassLoader loader) {
        String text = new String(classFile, ISO_8859_1);
        for (String name : NAMES.keySet()) {
            if (text.contains(name)) {
                return true;
            }
        }
        return text.contains("java/rmi/server/RemoteServer")
                || text.contains("java/rmi/server/RemoteObject")
                || text.contains(MARSHALLED)
                || text.contains(JMX_FACTORY)
                || text.contains(JMX_SERVER)
                || !inheritedCallsOf(classFile, loader).isEmpty();
    }

    static byte[] apply(byte[] classFile, ClassLoader loader) {
        ClassWriter writer = new ClassWriter(0);
        ClassReader reader = new ClassReader(classFile);
        Set<String> inherited = inheritedCallsOf(classFile, loader);
        ClassVisitor redirecting = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                return new Redirection(super.visitMethod(access, name, type, signature, thrown), inherited);
            }
        };
        reader.accept(new ClassRemapper(redirecting, new SimpleRemapper(Opcodes.ASM9, NAMES)), 0);
        return writer.toByteArray();
    }

    /**
     * The calls of the two static methods by the name of a subclass, which is how javac compiles an unqualified call. It reads
     * the superclasses as resources, since they may not be loaded yet.
     */
    private static Set<String> inheritedCallsOf(byte[] classFile, ClassLoader loader) {
        Set<String> inherited = new HashSet<>();
        ConstantPoolScan pool = new ConstantPoolScan(classFile);
        if (pool.namesServerStatics) {
            ClassNode caller = new ClassNode();
            ClassIndex.readerOf(classFile.clone()).accept(caller, ClassReader.SKIP_CODE);
            ClassIndex index = new ClassIndex(name -> RemoteCallFinder.read(loader, name), null);
            index.add(caller);
            STATICS.forEach((name, type) -> {
                for (String owner : pool.ownersOfCalled(name)) {
                    ClassIndex.Method called = index.method(owner, name, type);
                    if (called != null && BASES.contains(called.owner().name)) {
                        inherited.add(owner + "." + name + type);
                    }
                }
            });
        }
        return inherited;
    }

    private static String ownerOf(String owner, String method, String type, Set<String> inherited) {
        if (owner.equals("java/lang/reflect/Proxy")
                && (method.equals("isProxyClass") || method.equals("getInvocationHandler"))) {
            return STUB_FORMS;
        }
        boolean ofBase = BASES.contains(owner) && type.equals(STATICS.get(method));
        return ofBase || inherited.contains(owner + "." + method + type) ? UNICAST : owner;
    }

    /** Redirects the calls of the JDK's other classes that must know of KaRMI's objects, stubs or ports. */
    private static final class Redirection extends MethodVisitor {
        private final Set<String> inherited;

        Redirection(MethodVisitor next, Set<String> inherited) {
            super(Opcodes.ASM9, next);
            this.inherited = inherited;
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
            if (owner.equals(MARSHALLED) && name.equals("<init>")) {
                // From [new, value] to [new, value, new, null]. The constructor initializes all copies of the
                // reference.
                instructions(Opcodes.SWAP, Opcodes.DUP_X1, Opcodes.ACONST_NULL);
                super.visitMethodInsn(opcode, owner, name, type, false);
                callStatic(STUB_FORMS, "fill", "(L" + MARSHALLED + ";Ljava/lang/Object;)V");
                return;
            }
            if ((owner.equals(JMX_FACTORY) || owner.equals(JMX_SERVER)) && type.startsWith(URL_AND_ENVIRONMENT)) {
                prepareConnector(Type.getArgumentCount(type) - 2);
            }
            super.visitMethodInsn(opcode, ownerOf(owner, name, type, inherited), name, type, isInterface);
        }

        /** Replaces the environment, which follows the URL and lies under up to two more arguments. */
        private void prepareConnector(int above) {
            if (above == 1) {
                instructions(Opcodes.ACONST_NULL);
            }
            if (above > 0) {
                instructions(Opcodes.DUP2_X2, Opcodes.POP2);
            }
            instructions(Opcodes.SWAP, Opcodes.DUP_X1, Opcodes.SWAP);
            callStatic("karmi/rmi/spi/JmxConnectors", "prepare", URL_AND_ENVIRONMENT + ")Ljava/util/Map;");
            if (above > 0) {
                instructions(Opcodes.DUP2_X2, Opcodes.POP2);
            }
            if (above == 1) {
                instructions(Opcodes.POP);
            }
        }

        private void instructions(int... opcodes) {
            for (int opcode : opcodes) {
                super.visitInsn(opcode);
            }
        }

        private void callStatic(String owner, String name, String type) {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, owner, name, type, false);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(stack + 3, locals);
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String type, Handle bootstrap, Object... constants) {
            Object[] changed = constants.clone();
            for (int i = 0; i < changed.length; i++) {
                if (changed[i] instanceof Handle made
                        && made.getTag() == Opcodes.H_NEWINVOKESPECIAL
                        && made.getOwner().equals(MARSHALLED)) {
                    String factory = "(Ljava/lang/Object;)L" + MARSHALLED + ";";
                    changed[i] = new Handle(Opcodes.H_INVOKESTATIC, STUB_FORMS, "marshal", factory, false);
                } else if (changed[i] instanceof Handle method) {
                    String owner = ownerOf(method.getOwner(), method.getName(), method.getDesc(), inherited);
                    changed[i] = new Handle(
                            method.getTag(), owner, method.getName(), method.getDesc(), method.isInterface());
                }
            }
            super.visitInvokeDynamicInsn(name, type, bootstrap, changed);
        }
    }
}
