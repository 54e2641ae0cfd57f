package jp.compiler.internal.warn;

import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import jp.compiler.internal.check.Unit;
import org.jspecify.annotations.Nullable;

/**
 * A node of the call graph: a method, a class's static or instance initializers, a lambda, or the assignment to a remote
 * field, which is like a call of a setter.
 */
final class Body {
    final TypeElement owner;

    /** The method or the assigned field. */
    final @Nullable Element member;

    final boolean isStatic;
    final List<Ref> parameters = new ArrayList<>();

    /** Null if there is no source to walk. */
    @Nullable
    Unit unit;

    final List<TreePath> code = new ArrayList<>();
    Summary summary = new Summary();

    /** The last round in which the summary was begun, and whether it is complete. */
    int round;

    boolean done;

    /** For a closure: where it changes or locks what it captured. */
    @Nullable
    Site capturedChange;

    boolean locksCaptured;

    // The rest is about this body alone, without its callees.
    final Set<Body> callees = new LinkedHashSet<>();
    final List<Finding> findings = new ArrayList<>();

    /** The first use of each static variable. */
    final Map<Element, Site> uses = new LinkedHashMap<>();

    /** The writes to static variables and to what they hold. */
    final Map<Ref, Site> staticWrites = new LinkedHashMap<>();

    /** The remote fields whose data it reads, and writes, through paths. */
    final Set<Element> pathsRead = new LinkedHashSet<>();

    final Set<Element> pathsWritten = new LinkedHashSet<>();
    final List<KeptCopies.Store> keptCopies = new ArrayList<>();

    Body(TypeElement owner, @Nullable Element member, boolean isStatic) {
        this.owner = owner;
        this.member = member;
        this.isStatic = isStatic;
        if (member instanceof ExecutableElement method) {
            for (Element parameter : method.getParameters()) {
                parameters.add(new Ref(Ref.Kind.PARAMETER, parameter));
            }
        } else if (member != null) {
            parameters.add(new Ref(Ref.Kind.PARAMETER, member));
        }
    }

    boolean isConstructor() {
        return member != null && member.getKind() == ElementKind.CONSTRUCTOR;
    }

    boolean isMethod() {
        return member != null && member.getKind() == ElementKind.METHOD;
    }

    boolean isMain() {
        return member != null && member.getSimpleName().contentEquals("main");
    }

    /** Forgets what an earlier round found. */
    void reset() {
        callees.clear();
        findings.clear();
        uses.clear();
        pathsRead.clear();
        pathsWritten.clear();
        keptCopies.clear();
        staticWrites.clear();
    }

    /** As a message names it. */
    @Override
    public String toString() {
        return member == null || isConstructor()
                ? "new " + owner.getSimpleName()
                : owner.getSimpleName() + "." + member.getSimpleName();
    }
}
