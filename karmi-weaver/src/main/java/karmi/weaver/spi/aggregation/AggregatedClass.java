package karmi.weaver.spi.aggregation;

import java.util.List;
import karmi.weaver.spi.bytecode.RuntimeClass;
import karmi.weaver.spi.link.BytecodeResolver;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** A class whose calls are to be aggregated, as a compiler or an agent presents it. */
public interface AggregatedClass {
    /** A call of a smart handle that the compiler has generated for a path or a {@code new}. */
    sealed interface GeneratedCall {}

    /**
     * A path that can travel with other calls.
     *
     * @param operation its name on every node
     * @param title what messages call it
     * @param operands the types of what it takes, its target first unless it is static
     * @param quiet whether it neither synchronizes nor calls any code of the program's
     */
    record PathCall(String operation, String title, List<Type> operands, boolean isStatic, boolean quiet)
            implements GeneratedCall {}

    /** A call that must be made by itself, with the words that {@code --explain-aggregation} has for it. */
    record SingleCall(String reason) implements GeneratedCall {}

    /**
     * A call of a remote class's method.
     *
     * @param owner the class that declares it
     * @param initializer the call that a static method's handle starts with
     */
    record HandleCall(
            String operation, String owner, @Nullable MethodInsnNode initializer) {}

    ClassNode node();

    /** What the second version of the code calls. */
    RuntimeClass runtime();

    BytecodeResolver resolver();

    /** Null for a call that the user wrote. */
    default @Nullable GeneratedCall generatedCall(MethodInsnNode call) {
        return null;
    }

    /** Null unless the user's call goes to the smart handle of a remote class's method. */
    default @Nullable HandleCall handleCall(MethodInsnNode call) {
        return null;
    }

    /** Adds the constant of an aggregated run or loop, and gives what loads it. */
    List<AbstractInsnNode> addSite(String script, boolean ofStubs);

    /** Takes a note on what was done with the code of a line, or why nothing was. */
    void explain(int line, String text);
}
