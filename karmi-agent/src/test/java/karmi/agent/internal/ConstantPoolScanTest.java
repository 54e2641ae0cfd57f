package karmi.agent.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;

class ConstantPoolScanTest {
    /** The entries of interest come after one of every kind. */
    private static ConstantPoolScan scan(Consumer<ClassWriter> entries) {
        ClassWriter writer = new ClassWriter(0);
        Handle handle = new Handle(Opcodes.H_INVOKESTATIC, "A", "m", "()V", false);
        for (Object constant : new Object[] {1, 1L, 1f, 1d, "\u00e9".repeat(300), handle}) {
            writer.newConst(constant);
        }
        writer.newField("A", "f", "I");
        writer.newMethodType("()I");
        writer.newInvokeDynamic("m", "()V", handle);
        writer.newConstantDynamic("c", "I", handle);
        writer.newModule("m");
        writer.newPackage("p");
        writer.visit(Opcodes.V17, 0, "B", null, "java/lang/Object", new String[] {"I", "p/Caf\u00e9"});
        entries.accept(writer);
        return new ConstantPoolScan(writer.toByteArray());
    }

    @Test
    void findsClassesAndInterfaces() {
        ConstantPoolScan pool = scan(writer -> {
            writer.newMethod("p/Shop", "buy", "()V", true);
            writer.newClass("javax/management/remote/JMXServiceURL");
        });
        assertThat(pool.superinterfaces()).containsExactly("I", "p/Caf\u00e9");
        assertThat(pool.calledInterfaces()).containsExactly("p/Shop");
        assertThat(pool.namesAny(Set.of("A"))).isTrue();
        assertThat(pool.namesAny(Set.of("buy"))).isFalse();
        assertThat(pool.namesJmx).isTrue();
        assertThat(pool.namesRmi).isFalse();
        assertThat(scan(writer -> writer.newClass("java/rmi/Naming")).namesRmi).isTrue();
    }

    @Test
    void findsUnicastRemoteObjectAnywhereInADescriptor() {
        for (int before = 0; before < 80; before++) {
            String descriptor = "(" + "I".repeat(before) + ")Ljava/rmi/server/UnicastRemoteObject;";
            assertThat(scan(writer -> writer.newUTF8(descriptor)).namesRmi).isTrue();
            assertThat(scan(writer -> writer.newUTF8(descriptor.replace("java", "karmi"))).namesRmi)
                    .isFalse();
        }
    }
}
