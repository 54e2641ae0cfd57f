// libraries: com.google.guava:guava:33.2.1-jre org.json:json:20240303 com.google.code.gson:gson:2.11.0
import com.google.common.base.*;
import com.google.common.collect.*;
import com.google.common.graph.*;
import com.google.gson.*;
import java.util.List;
import java.util.Map;
import jp.lang.DistributedRuntime;

/** Library values with markers and writeReplace inside mean the same after a trip. */
@SuppressWarnings("remote")
public class LibraryConstants {
    static remote class Worker {
        String text(Object value) { return value.toString(); }
        Object echo(Object value) { return value; }
    }

    public static void main(String[] args) {
        DistributedRuntime.setTarget(DistributedRuntime.getMachineCnt() - 1);
        Worker worker = new Worker();
        MutableValueGraph<Integer, String> graph = ValueGraphBuilder.directed().allowsSelfLoops(true).build();
        graph.putEdgeValue(1, 2, "a");
        graph.putEdgeValue(2, 2, "b");
        graph.putEdgeValue(3, 1, "c");
        for (Object value : List.of(
                graph,
                ImmutableValueGraph.copyOf(graph),
                Range.atLeast(3),
                Range.all(),
                ImmutableRangeSet.of(Range.lessThan(2)).complement(),
                Optional.absent(),
                ImmutableList.of(),
                ImmutableSortedMap.of(1, ImmutableSet.of(), 2, ImmutableSet.of("x")),
                TreeMultiset.create(List.of(2, 1, 2)),
                HashBasedTable.create(ImmutableTable.of(1, 2, 3)),
                CharMatcher.whitespace(),
                JsonParser.parseString("{\"b\":[1.50,null,{\"c\":1e3}],\"a\":{}}"),
                new Gson().fromJson("{\"b\":1,\"a\":[null]}", Map.class))) {
            Object back = worker.echo(value);
            if (!worker.text(value).equals(value.toString()) || !back.equals(value)) {
                System.out.println(value + " arrives as " + worker.text(value) + " and returns as " + back);
            }
        }
        org.json.JSONArray array = (org.json.JSONArray) worker.echo(new org.json.JSONArray("[null,1]"));
        System.out.println(array.isNull(0) + " " + array.isNull(1) + " " + worker.text(array));
        JsonObject tree = (JsonObject) worker.echo(JsonParser.parseString("{\"b\":1.50,\"a\":null}"));
        tree.addProperty("c", 2);
        System.out.println(tree.remove("a") == JsonNull.INSTANCE ? tree : "another null");
    }
}
