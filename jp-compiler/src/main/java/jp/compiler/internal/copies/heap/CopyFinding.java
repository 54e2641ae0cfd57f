package jp.compiler.internal.copies.heap;

import java.util.List;
import javax.lang.model.element.Element;
import jp.compiler.internal.text.DifferenceWarning;
import org.jspecify.annotations.Nullable;

/**
 * A difference from plain Java that is not yet worded, since the source may suppress it.
 *
 * @param copies where the copies that cause it are made, at any of which it can be suppressed too
 * @param declaration the variable or class that it is about, on which it can be suppressed too
 */
public record CopyFinding(
        SourceSite site,
        DifferenceWarning difference,
        List<Object> arguments,
        List<SourceSite> copies,
        @Nullable Element declaration) {
    public static CopyFinding of(SourceSite site, DifferenceWarning difference, Object... arguments) {
        return new CopyFinding(site, difference, List.of(arguments), List.of(), null);
    }

    public CopyFinding causedBy(List<SimulatedObject> versions) {
        List<SourceSite> sites =
                versions.stream().map(version -> version.madeBy().site).toList();
        return new CopyFinding(site, difference, arguments, sites, declaration);
    }

    public CopyFinding suppressibleOn(Element subject) {
        return new CopyFinding(site, difference, arguments, copies, subject);
    }
}
