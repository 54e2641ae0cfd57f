package karmi.batch.internal.processor;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** The source of one generated interface, and the others that it refers to. */
final class InterfaceSource {
    private static final String BATCH = "karmi.batch.Batch";
    private static final String CURSOR = "karmi.batch.Cursor";

    /** A remote method with one of these names and no parameters gets an underscore. */
    private static final Set<String> TAKEN = Set.of("flush()", "flushAndContinue()", "ok()");

    final List<InterfaceRequest> needs = new ArrayList<>();

    private final InterfaceRequest request;
    private final TypeElement remote;
    private final Elements elements;
    private final Types types;
    private final RemoteTypes remotes;
    private final PackageChooser packages;
    private final TypeNamer text;
    private final Map<String, ExecutableElement> methods;
    private final String declaration;

    InterfaceSource(InterfaceRequest request, PackageChooser packages, ProcessingEnvironment environment) {
        this.request = request;
        this.remote = request.remote();
        this.elements = environment.getElementUtils();
        this.types = environment.getTypeUtils();
        this.remotes = new RemoteTypes(environment);
        this.packages = packages;
        this.text = new TypeNamer(elements, request.home());
        // Sorted, since sources and class files may list the same methods in different orders.
        this.methods = new TreeMap<>(remotes.methodsOf(remote));
        this.declaration = "public interface " + request.simpleName() + text.declare(self().getTypeArguments())
                + " extends " + (request.isCursor() ? cursor() : batch()) + "}\n";
    }

    int hash() {
        return declaration.hashCode();
    }

    String source() {
        return (request.home().isUnnamed() ? "" : "package " + request.home().getQualifiedName() + ";\n\n")
                + "/** " + (request.isCursor() ? "Elements of type" : "Records calls on a") + " {@code "
                + remote.getQualifiedName() + "}. Generated for {@code Batched}; do not edit. */\n"
                + "@karmi.batch.gen.BatchOf(type = " + remote.getQualifiedName() + ".class, hash = " + hash() + ")\n"
                + "@java.lang.SuppressWarnings({\"all\", \"auxiliaryclass\", \"deprecation\", \"overloads\", \"rawtypes\","
                + " \"removal\", \"unchecked\"})\n"
                + declaration;
    }

    private DeclaredType self() {
        return (DeclaredType) remote.asType();
    }

    private String cursor() {
        String element = nameOf(self(), false);
        if (!methods.containsKey("next()")) {
            return element + ", " + CURSOR + " {";
        }
        return CURSOR + " {\n    /** Takes the calls, since the element has a {@code next()} of its own. */\n    "
                + element + " element();\n" + flushes();
    }

    private String batch() {
        List<String> parents = new ArrayList<>();
        for (TypeMirror parent : types.directSupertypes(self())) {
            if (parent.getKind() == TypeKind.ERROR) {
                throw new UnresolvedTypeException();
            }
            DeclaredType inherited = remotes.asRemote(parent);
            try {
                if (inherited != null && fitsUnder(RemoteTypes.elementOf(inherited))) {
                    parents.add(nameOf(inherited, false));
                }
            } catch (TypeNamer.Hidden e) {
                // Its methods are declared here in any case.
            }
        }
        StringBuilder body = new StringBuilder(parents.isEmpty() ? BATCH : String.join(", ", parents)).append(" {");
        for (Map.Entry<String, ExecutableElement> method : methods.entrySet()) {
            try {
                body.append(text.canUse(method.getValue()) ? method(method.getKey(), method.getValue()) : "");
            } catch (TypeNamer.Hidden e) {
                // No code in this package could call it with its types either.
            }
        }
        return body + flushes();
    }

    /** The calls of a remote class throw no checked exception when the network fails. */
    private String flushes() {
        return remote.getKind().isInterface()
                ? ""
                : "\n    @java.lang.Override\n    void flush();\n\n    @java.lang.Override\n    void flushAndContinue();\n";
    }

    /** Whether this interface can extend a supertype's: a narrower result, say, would make two futures clash. */
    private boolean fitsUnder(TypeElement parent) {
        for (ExecutableElement method : remotes.methodsOf(parent).values()) {
            ExecutableElement own = methods.get(remotes.keyOf(method, remote));
            if (own == null) {
                continue;
            }
            ExecutableType there = remotes.signatureOf(method, parent);
            ExecutableType here = remotes.signatureOf(own, remote);
            ExecutableType inherited = remotes.signatureOf(method, remote);
            boolean returnsSelf = parent.equals(types.asElement(there.getReturnType()))
                    && remote.equals(types.asElement(here.getReturnType()));
            boolean sameResult = here.getReturnType()
                    .toString()
                    .equals(inherited.getReturnType().toString());
            if (!kindsOf(there).equals(kindsOf(here)) || !(returnsSelf || sameResult)) {
                return false;
            }
        }
        return true;
    }

    private List<Boolean> kindsOf(ExecutableType method) {
        List<Boolean> kinds = new ArrayList<>();
        kinds.add(remotes.asRemote(method.getReturnType()) != null);
        kinds.add(remotes.remoteElementOf(method.getReturnType()) != null);
        method.getParameterTypes().forEach(parameter -> kinds.add(remotes.asRemote(parameter) != null));
        return kinds;
    }

    private String method(String key, ExecutableElement method) {
        ExecutableType signature = remotes.signatureOf(method, remote);
        String name = method.getSimpleName().toString();
        if (TAKEN.contains(key)) {
            do {
                name += "_";
            } while (methods.containsKey(name + "()"));
        }
        List<String> parameters = new ArrayList<>();
        for (TypeMirror type : signature.getParameterTypes()) {
            DeclaredType passed = remotes.asRemote(type);
            String written = passed != null ? nameOf(passed, false) : text.of(type);
            if (method.isVarArgs()
                    && parameters.size() == method.getParameters().size() - 1) {
                written = written.substring(0, written.length() - "[]".length()) + "...";
            }
            parameters.add(written + " "
                    + method.getParameters().get(parameters.size()).getSimpleName());
        }
        String variables = text.declare(signature.getTypeVariables());
        return "\n    @karmi.batch.gen.Records(owner = \""
                + elements.getBinaryName((TypeElement) method.getEnclosingElement())
                + "\", method = \"" + remotes.descriptorOf(method) + "\")\n    "
                + (variables.isEmpty() ? "" : variables + " ") + resultOf(signature.getReturnType()) + " " + name + "("
                + String.join(", ", parameters) + ");\n";
    }

    private String resultOf(TypeMirror type) {
        DeclaredType object = remotes.asRemote(type);
        if (object != null) {
            return nameOf(object, false);
        }
        DeclaredType element = remotes.remoteElementOf(type);
        if (element != null) {
            return nameOf(element, true);
        }
        TypeMirror boxed = type.getKind().isPrimitive()
                ? types.boxedClass((PrimitiveType) type).asType()
                : type;
        return "karmi.batch.BatchFuture<" + (type.getKind() == TypeKind.VOID ? "java.lang.Void" : text.of(boxed)) + ">";
    }

    private String nameOf(DeclaredType type, boolean cursor) {
        TypeElement element = RemoteTypes.elementOf(type);
        if (!text.canName(element)) {
            throw new TypeNamer.Hidden();
        }
        String arguments = text.argumentsOf(type);
        InterfaceRequest other = new InterfaceRequest(element, cursor, packages.of(element, request.home()));
        needs.add(other);
        return other.name() + arguments;
    }
}
