package jp.compiler.internal.copies.heap;

import java.util.List;
import javax.lang.model.element.Element;
import jp.compiler.internal.text.Difference;
import org.jspecify.annotations.Nullable;

/**
 * A difference from plain Java that is not yet worded, since the source may suppress it.
 *
 * @param copies where the copies that cause it are made, at any of which it can be suppressed too
 * @param declaration the variable or class that it is about, on which it can be suppressed too
 */
public record Finding(
        Site site,
        Difference difference,
        List<Object> arguments,
        List<Site> copies,
        @Nullable Element declaration) {
    public static Finding of(Site site, Difference difference, Object... arguments) {
        return new Finding(site, difference, List.of(arguments), List.of(), null);
    }

    public Finding causedBy(List<Instance> versions) {
        List<Site> sites =
                versions.stream().map(version -> version.madeBy().site).toList();
        return new Finding(site, difference, arguments, sites, declaration);
    }

    public Finding suppressibleOn(Element subject) {
        return new Finding(site, difference, arguments, copies, subject);
    }
}
