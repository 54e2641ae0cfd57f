package jp.compiler.internal.warn;

import java.util.List;
import jp.compiler.internal.text.Warning;

/** A warning that is not yet worded: a later round may drop it, or the source may suppress it. */
record Finding(Site site, Warning warning, List<Object> arguments) {
    static Finding of(Site site, Warning warning, Object... arguments) {
        return new Finding(site, warning, List.of(arguments));
    }
}
