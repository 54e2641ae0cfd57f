package jp.internal.shared.protocol;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * New values for some elements of one block. Nothing in it changes once it is made.
 *
 * @param mask the words of a {@link BitSet} of the elements' places in the block, or null for all of them
 * @param values an array with one value for each of those elements
 */
@SuppressWarnings("ArrayRecordComponent") // Patches are never compared.
public record Patch(long @Nullable [] mask, Object values) {
    public boolean covers(int place) {
        int word = place >>> 6;
        return mask == null || (word < mask.length && (mask[word] & (1L << place)) != 0);
    }
}
