package karmi.agent.internal;

import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import karmi.access.gen.AggregatedStubCalls;
import karmi.weaver.spi.aggregation.AggregatedClass;
import karmi.weaver.spi.aggregation.MethodAggregator;
import karmi.weaver.spi.bytecode.ClassIndex;
import karmi.weaver.spi.bytecode.RuntimeClass;
import karmi.weaver.spi.link.BytecodeResolver;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Aggregates the calls on remote interfaces in a class that jpc has not compiled. It adds no member, and copies the methods that
 * it does not change. It trusts only the code of classes from the same jar or folder.
 */
final class PlainClassAggregator implements AggregatedClass {
    private static final RuntimeClass RUNTIME = new RuntimeClass(AggregatedStubCalls.class);

    /** The fields of a class with this attribute may be in another JVM, and its calls have been aggregated already. */
    private static final String COMPILED_BY_JPC = "JavaParty";

    private final ClassReader reader;
    private final ClassLoader loader;
    private final Set<String> varying;
    private final ClassNode node = new ClassNode();
    private final BytecodeResolver resolver = new BytecodeResolver(new ClassIndex(this::read, null));
    private final List<String> notes = new ArrayList<>();

    /**
     * Throws a runtime exception if it has a doubt about the class.
     *
     * @param varying the classes that may have other code when the program runs
     */
    PlainClassAggregator(byte[] classFile, ClassLoader loader, Set<String> varying) {
        this.reader = new ClassReader(classFile);
        this.loader = loader;
        this.varying = varying;
        reader.accept(node, ClassReader.SKIP_FRAMES);
        refuseIfCompiledByJpc(node);
        // Else the class files of its neighbours may not be what runs either.
        if (!Arrays.equals(classFile, RemoteCallFinder.read(loader, node.name))) {
            throw new IllegalStateException("it differs from its class file, perhaps because of another agent");
        }
        resolver.index.add(node);
        resolver.purity.add(node.name, classFile, originOf(node.name));
    }

    private static void refuseIfCompiledByJpc(ClassNode type) {
        if (type.attrs != null && type.attrs.stream().anyMatch(attribute -> attribute.type.equals(COMPILED_BY_JPC))) {
            throw new IllegalStateException("jpc has compiled " + type.name.replace('/', '.'));
        }
    }

    /** The jar or folder. */
    private String originOf(String name) {
        URL url = loader.getResource(name + ".class");
        return url == null ? name : url.toString().replaceFirst("(/[^/]*){" + name.split("/").length + "}$", "");
    }

    private byte[] read(String name) {
        byte[] classFile = RemoteCallFinder.read(loader, name);
        if (classFile == null) {
            throw new IllegalStateException("there is no class file of " + name.replace('/', '.'));
        }
        if (!name.startsWith("java/")) {
            ClassNode type = new ClassNode();
            ClassIndex.readerOf(classFile).accept(type, ClassReader.SKIP_CODE);
            refuseIfCompiledByJpc(type);
            resolver.purity.add(name, classFile, varying.contains(name) ? name : originOf(name));
        }
        return classFile;
    }

    /**
     * Gives null if nothing has changed.
     *
     * @param remoteInterfaces only the methods that call one of these are looked at
     * @param explanation takes the lines that say what was done
     */
    byte @Nullable [] apply(Set<String> remoteInterfaces, List<String> explanation) {
        Map<String, MethodNode> changed = new HashMap<>();
        for (MethodNode method : node.methods) {
            int before = notes.size();
            try {
                if (isCandidate(method, remoteInterfaces) && MethodAggregator.apply(this, method)) {
                    changed.put(method.name + method.desc, method);
                }
            } catch (RuntimeException doubt) {
                notes.subList(before, notes.size()).clear();
                notes.add(StubCallRewriter.left(node.name + "." + method.name, doubt));
            }
        }
        byte[] rewritten = changed.isEmpty() ? null : write(changed);
        explanation.addAll(notes);
        return rewritten;
    }

    private static boolean isCandidate(MethodNode method, Set<String> remoteInterfaces) {
        List<AbstractInsnNode> code = List.of(method.instructions.toArray());
        if (code.stream()
                .noneMatch(step -> step instanceof MethodInsnNode call && remoteInterfaces.contains(call.owner))) {
            return false;
        }
        if (code.stream().anyMatch(step -> step.getOpcode() == Opcodes.JSR)) {
            throw new IllegalStateException("it has a finally block in the form of Java 1.4");
        }
        if (code.stream().anyMatch(step -> step instanceof MethodInsnNode call && RUNTIME.declares(call))) {
            throw new IllegalStateException("it has been aggregated already");
        }
        return true;
    }

    private byte[] write(Map<String, MethodNode> changed) {
        boolean hasFrames = (node.version & 0xFFFF) >= Opcodes.V1_6;
        ClassWriter writer =
                new ClassWriter(reader, hasFrames ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS) {
                    @Override
                    protected String getCommonSuperClass(String first, String second) {
                        return resolver.index.commonSuperclass(first, second);
                    }
                };
        ClassVisitor replacing = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] thrown) {
                MethodNode method = changed.get(name + descriptor);
                if (method == null) {
                    return super.visitMethod(access, name, descriptor, signature, thrown);
                }
                method.accept(writer);
                return null;
            }
        };
        reader.accept(replacing, 0);
        return writer.toByteArray();
    }

    @Override
    public ClassNode node() {
        return node;
    }

    @Override
    public RuntimeClass runtime() {
        return RUNTIME;
    }

    @Override
    public BytecodeResolver resolver() {
        return resolver;
    }

    /** Unlike a constant of the class, a lookup can be had in class files of every version. */
    @Override
    public List<AbstractInsnNode> addSite(String script, boolean ofStubs) {
        String lookups = "java/lang/invoke/MethodHandles";
        return List.of(
                new MethodInsnNode(Opcodes.INVOKESTATIC, lookups, "lookup", "()L" + lookups + "$Lookup;"),
                new LdcInsnNode(script),
                RUNTIME.call("siteOf"));
    }

    @Override
    public void explain(int line, String text) {
        String folder = node.name.substring(0, node.name.lastIndexOf('/') + 1);
        notes.add((node.sourceFile == null ? node.name : folder + node.sourceFile) + ":" + line + ": " + text);
    }
}
