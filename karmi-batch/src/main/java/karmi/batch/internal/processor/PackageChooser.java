package karmi.batch.internal.processor;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import karmi.batch.Batched;
import karmi.batch.gen.BatchOf;

/**
 * Chooses the package of a remote type's interfaces. That is its own, unless it comes from a library, whose package may be
 * sealed or in a module; then it is that of the first code that needs them. It keeps only names, since elements last for one
 * round.
 */
final class PackageChooser {
    private final Elements elements;
    private final Set<String> compiled = new HashSet<>();
    private final Map<String, String> chosen = new HashMap<>();

    PackageChooser(Elements elements) {
        this.elements = elements;
    }

    void addCompiled(Element root) {
        compiled.add(elements.getPackageOf(root).getQualifiedName().toString());
    }

    PackageElement of(TypeElement remote, PackageElement user) {
        PackageElement own = elements.getPackageOf(remote);
        String name = chosen.computeIfAbsent(
                remote.getQualifiedName().toString(),
                unused ->
                        (belongsIn(own, remote) ? own : user).getQualifiedName().toString());
        return own.getQualifiedName().contentEquals(name)
                ? own
                : elements.getPackageElement(elements.getModuleOf(user), name);
    }

    private boolean belongsIn(PackageElement own, TypeElement remote) {
        if (compiled.contains(own.getQualifiedName().toString()) || remote.getAnnotation(Batched.class) != null) {
            return true;
        }
        // An earlier compilation of the same program, or the library itself, may have put them there.
        TypeElement earlier = elements.getTypeElement(new InterfaceRequest(remote, false, own).name());
        return earlier != null && RemoteTypes.annotation(earlier, BatchOf.class.getName()) != null;
    }
}
