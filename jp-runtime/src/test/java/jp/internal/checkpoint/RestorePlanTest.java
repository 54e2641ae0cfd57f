package jp.internal.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jp.internal.checkpoint.graph.SavedValues.JobReference;
import jp.internal.checkpoint.store.PartIndex;
import jp.internal.checkpoint.store.PartIndex.Caching;
import jp.internal.checkpoint.store.PartIndex.Identity;
import jp.internal.checkpoint.store.PartIndex.Kind;
import jp.internal.checkpoint.store.PartIndex.Piece;
import jp.internal.checkpoint.store.PartIndex.Unit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestorePlanTest {
    private static final int EACH = 6;

    /** Six objects and six rows. The first so many objects are one group, and the first so many one cluster. */
    private static PartIndex part(int part, int grouped, int clustered) {
        List<Unit> units = IntStream.range(0, EACH)
                .mapToObj(i -> new Unit(
                        Kind.OBJECT,
                        0,
                        new Identity(EACH * part + i, 0, 0, Caching.UNSET),
                        i < grouped ? 0 : i,
                        i < clustered ? 0 : i,
                        0,
                        100))
                .toList();
        List<Piece> rows = IntStream.range(0, EACH)
                .mapToObj(i -> new Piece(EACH * part + i, 0, 10, "grid", 0, 10, 0, 80))
                .toList();
        return new PartIndex(List.of(), units, rows);
    }

    @ParameterizedTest
    @CsvSource({
        "2, 2, 0, 0, 000000111111, 000000111111",
        "4, 2, 0, 0, 000000000000111111111111, 000000000000111111111111",
        "3, 2, 0, 0, 000000111111111111, 000000111111111111",
        "4, 3, 0, 0, 000000001111111122222222, 000000001111111122222222",
        "2, 4, 0, 0, 000111222333, 000111222333",
        "2, 3, 0, 0, 000011112222, 000011112222",
        "1, 2, 0, 4, 000011, 000111",
        "1, 2, 0, 6, 000111, 000111",
        "1, 3, 5, 5, 111112, 001122"
    })
    void neighboursStayTogetherOnEvenlyLoadedNodes(
            int parts, int nodes, int grouped, int clustered, String objects, String rows) throws IOException {
        RestorePlan plan = new RestorePlan(
                parts,
                part -> part(part, grouped, clustered),
                IntStream.range(0, nodes).boxed().toList(),
                0,
                Map.of());
        assertThat(nodesOf(plan, false, parts)).isEqualTo(objects);
        assertThat(nodesOf(plan, true, parts)).isEqualTo(rows);
    }

    private static String nodesOf(RestorePlan plan, boolean arrays, int parts) {
        return IntStream.range(0, EACH * parts)
                .mapToObj(id -> String.valueOf(plan.nodeOf(new JobReference(arrays, id))))
                .collect(Collectors.joining());
    }
}
