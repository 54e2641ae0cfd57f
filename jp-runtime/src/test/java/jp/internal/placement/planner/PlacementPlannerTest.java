package jp.internal.placement.planner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jp.internal.placement.planner.Cluster.Thing;
import jp.internal.placement.planner.MoveOutcome.Verdict;
import org.junit.jupiter.api.Test;

/** A round is a tenth of a second. */
class PlacementPlannerTest {
    private static final int SEEDS = 10;

    /** Each node's thread has a tree of objects, which are scattered, and calls a few of the others' now and then. */
    private static Cluster scatteredTrees(long seed) {
        int nodes = 2 + (int) (seed % 5);
        Cluster cluster = new Cluster(nodes, seed);
        List<Long> all = new ArrayList<>();
        for (long node = 0; node < nodes; node++) {
            List<Long> tree = new ArrayList<>(List.of(node));
            for (int i = 0; i < 16; i++) {
                long id = cluster.add(cluster.random.nextInt(nodes)).id;
                cluster.call(tree.get(cluster.random.nextInt(tree.size())), id, 200 + cluster.random.nextInt(400));
                tree.add(id);
                all.add(id);
            }
        }
        for (int i = 0; i < 2 * nodes; i++) {
            cluster.call(cluster.random.nextInt(nodes), all.get(cluster.random.nextInt(all.size())), 10);
        }
        return cluster;
    }

    @Test
    void scatteredObjectsJoinTheirCallersWithinASecondAndStay() {
        for (long seed = 0; seed < SEEDS; seed++) {
            Cluster cluster = scatteredTrees(seed);
            double before = cluster.messages();
            cluster.run(10);
            assertThat(cluster.messages()).as("seed %d", seed).isLessThan(0.2 * before);
            cluster.run(90);
            int moves = cluster.moves;
            cluster.run(100);
            assertThat(cluster.moves).as("seed %d", seed).isEqualTo(moves);
            assertThat(cluster.messages()).as("seed %d", seed).isLessThan(0.1 * before);
        }
    }

    @Test
    void objectsThatAreOftenBusyGetThereLater() {
        for (long seed = 0; seed < SEEDS; seed++) {
            Cluster cluster = scatteredTrees(seed);
            cluster.chanceOfBusy = 0.3;
            double before = cluster.messages();
            cluster.run(150);
            assertThat(cluster.messages()).as("seed %d", seed).isLessThan(0.2 * before);
        }
    }

    /** So no placement ever comes back. */
    @Test
    void underAnySteadyCallsEachRoundOfMovesSavesMessagesAndNoNodeOverflows() {
        for (long seed = 0; seed < SEEDS; seed++) {
            Cluster cluster = new Cluster(4, seed);
            IntStream.range(0, 80).forEach(i -> cluster.add(i % 4));
            for (int i = 0; i < 160; i++) {
                long caller = cluster.random.nextInt(84) - 80L;
                cluster.call(caller, -1L - cluster.random.nextInt(80), 1 << cluster.random.nextInt(12));
            }
            for (int round = 0; round < 100; round++) {
                double before = cluster.messages();
                int moves = cluster.moves;
                cluster.run(1);
                assertThat(cluster.moves == moves || cluster.messages() < before)
                        .as("seed %d, round %d", seed, round)
                        .isTrue();
            }
            assertThat(cluster.moves).as("seed %d", seed).isBetween(20, 3 * 80);
            for (int node = 0; node < 4; node++) {
                assertThat(cluster.countOn(node)).as("seed %d", seed).isLessThanOrEqualTo(28);
            }
        }
    }

    @Test
    void oneCallerDoesNotGetEverything() {
        Cluster cluster = new Cluster(4, 0);
        IntStream.range(0, 100).forEach(i -> cluster.call(0, cluster.add(i % 4).id, 100));
        cluster.run(100);
        assertThat(cluster.countOn(0)).isBetween(26L, 34L);
    }

    @Test
    void oneWorkerANodeStaysSoWhileAMasterFeedsThem() {
        for (int nodes = 2; nodes <= 6; nodes++) {
            Cluster cluster = new Cluster(nodes, 0);
            for (int node = 0; node < nodes; node++) {
                cluster.call(0, cluster.add(node).id, 1000);
            }
            cluster.run(50);
            assertThat(cluster.moves).isZero();
        }
    }

    @Test
    void twoOfOneClassTradePlaces() {
        Cluster cluster = new Cluster(2, 0);
        cluster.call(0, cluster.add(1).id, 1000);
        cluster.call(1, cluster.add(0).id, 1000);
        cluster.run(10);
        assertThat(cluster.messages()).isZero();
    }

    @Test
    void nodeThatTheProgramHasFilledStillGetsItsPartners() {
        Cluster cluster = new Cluster(2, 0);
        cluster.oneClass = false;
        IntStream.range(0, 220).forEach(i -> cluster.call(0, cluster.add(i < 200 ? 0 : 1).id, 100));
        cluster.run(5);
        assertThat(cluster.messages()).isZero();
    }

    @Test
    void ofTwoThatCallEachOtherOnlyTheSmallerMoves() {
        for (int large = 0; large < 2; large++) {
            Cluster cluster = new Cluster(2, large);
            List<Thing> pair = List.of(cluster.add(0), cluster.add(1));
            pair.get(large).bytes = 1 << 20;
            cluster.call(pair.get(0).id, pair.get(1).id, 1000);
            cluster.call(pair.get(1).id, pair.get(0).id, 1000);
            cluster.run(100);
            assertThat(cluster.moves).isOne();
            assertThat(pair).allMatch(thing -> thing.node == pair.get(0).node);
            assertThat(pair.get(large).moves).isZero();
        }
    }

    @Test
    void pairThatHasJustMetTakesNoDetourForAFewCalls() {
        Cluster cluster = new Cluster(3, 0);
        cluster.oneClass = false;
        Thing front = cluster.add(1);
        Thing back = cluster.add(2);
        cluster.call(0, front.id, 500);
        cluster.call(front.id, back.id, 3000);
        cluster.call(1, back.id, 10);
        cluster.call(2, front.id, 10);
        cluster.run(10);
        assertThat(List.of(front.node, back.node)).containsOnly(0);
        assertThat(cluster.moves).isLessThanOrEqualTo(3);
    }

    @Test
    void objectThatAllNodesCallStays() {
        for (long seed = 0; seed < SEEDS; seed++) {
            Cluster cluster = new Cluster(4, seed);
            Thing hot = cluster.add(2);
            LongStream.range(0, 4).forEach(node -> cluster.call(node, hot.id, 1000));
            cluster.run(200);
            assertThat(hot.moves).as("seed %d", seed).isZero();
        }
    }

    @Test
    void objectTakesItsHelpersAlongOrStaysWithThem() {
        for (Verdict ofHelper : List.of(Verdict.DONE, Verdict.UNFIT)) {
            Cluster cluster = new Cluster(2, 0);
            Thing front = cluster.add(1);
            Thing helper = cluster.add(1);
            helper.verdict = ofHelper;
            cluster.call(0, front.id, 1000);
            cluster.call(front.id, helper.id, 100_000);
            for (int round = 0; round < 200; round++) {
                cluster.run(1);
                assertThat(front.node).isEqualTo(helper.node);
            }
            assertThat(front.node).isEqualTo(ofHelper == Verdict.DONE ? 0 : 1);
        }
    }

    @Test
    void objectFollowsCallersThatChangeRarely() {
        Cluster cluster = new Cluster(3, 0);
        Thing thing = cluster.add(2);
        for (int phase = 0; phase < 20; phase++) {
            cluster.calls.clear();
            cluster.call(phase % 2, thing.id, 2000);
            cluster.run(3);
            assertThat(thing.node).isEqualTo(phase % 2);
            cluster.calls.clear();
            cluster.call(phase % 2, thing.id, 10_000_000);
            cluster.run(40);
        }
    }

    @Test
    void objectGivesUpFollowingCallersThatChangeOften() {
        for (int nodes = 2; nodes <= 3; nodes++) {
            for (int rounds = 2; rounds <= 8; rounds++) {
                Cluster cluster = new Cluster(nodes, 0);
                Thing thing = cluster.add(0);
                for (int phase = 0; phase < 3000 / rounds; phase++) {
                    cluster.calls.clear();
                    cluster.call(phase % nodes, thing.id, 2000);
                    cluster.run(rounds);
                }
                assertThat(thing.moves).as("in five minutes").isBetween(1, 14);
            }
        }
    }

    private static int roundsUntilMoved(long bytes, double messages, long room) {
        Cluster cluster = new Cluster(2, 0);
        cluster.room = room;
        Thing thing = cluster.add(1);
        thing.bytes = bytes;
        cluster.call(0, thing.id, messages);
        for (int round = 1; round < 300; round++) {
            cluster.run(1);
            if (thing.moves > 0) {
                return round;
            }
        }
        assertThat(thing.orders).isLessThanOrEqualTo(2);
        return -1;
    }

    @Test
    void sizeIsWeighedAgainstTheCallsAndTheRoom() {
        assertThat(roundsUntilMoved(100, 100, 1 << 30)).isEqualTo(2);
        assertThat(roundsUntilMoved(8 << 20, 2000, 1 << 30)).isEqualTo(2);
        assertThat(roundsUntilMoved(8 << 20, 100, 1 << 30)).isBetween(30, 60);
        assertThat(roundsUntilMoved(80 << 20, 100, 1 << 30)).isEqualTo(-1);
        assertThat(roundsUntilMoved(8 << 20, 2000, 1 << 20)).isEqualTo(-1);
    }

    @Test
    void workersStaySpreadAndGoBackIfTheyWereGatheredWhileIdle() {
        for (boolean chattyStart : new boolean[] {false, true}) {
            Cluster cluster = new Cluster(4, 0);
            cluster.oneClass = false;
            List<Thing> workers = IntStream.range(0, 4).mapToObj(cluster::add).toList();
            if (chattyStart) {
                workers.forEach(worker -> cluster.call(0, worker.id, 1000));
                cluster.run(5);
                assertThat(cluster.countOn(0)).isEqualTo(4);
                cluster.calls.clear();
            }
            for (Thing worker : workers) {
                worker.work = Cluster.WINDOW / 4;
                cluster.call(0, worker.id, 50);
            }
            cluster.run(10);
            assertThat(workers).extracting(worker -> worker.node).containsExactly(0, 1, 2, 3);
            cluster.run(200);
            assertThat(cluster.moves).isEqualTo(chattyStart ? 6 : 0);
        }
    }

    @Test
    void workIsWeighedAgainstTheRoundTripWithinBounds() {
        for (long roundTrip : new long[] {2_000, 150_000, 50_000_000}) {
            Cluster cluster = new Cluster(2, 0);
            cluster.roundTrip = roundTrip;
            List<Thing> things = new ArrayList<>();
            for (long workPerCall : new long[] {5_000, 80_000, 1_000_000}) {
                Thing thing = cluster.add(1);
                thing.work = 20 * workPerCall;
                cluster.call(0, thing.id, 20);
                things.add(thing);
            }
            cluster.run(20);
            assertThat(things).extracting(thing -> thing.node).containsExactly(0, roundTrip < 80_000 ? 1 : 0, 1);
        }
    }

    @Test
    void partnerComesToAnObjectThatCannotMoveWhichIsLeftInPeace() {
        for (Verdict verdict : List.of(Verdict.BUSY, Verdict.UNFIT)) {
            Cluster cluster = new Cluster(3, 0);
            Thing stuck = cluster.add(1);
            Thing partner = cluster.add(2);
            stuck.verdict = verdict;
            cluster.call(0, stuck.id, 5000);
            cluster.call(stuck.id, partner.id, 1000);
            cluster.run(3000);
            assertThat(partner.node).isEqualTo(1);
            assertThat(stuck.orders).isBetween(2, verdict == Verdict.UNFIT ? 3 : 20);
        }
    }

    @Test
    void nothingMovesToOrFromASilentNode() {
        Cluster cluster = scatteredTrees(2);
        cluster.run(1);
        cluster.dead.add(1);
        long there = cluster.countOn(1);
        cluster.run(30);
        assertThat(cluster.countOn(1)).isEqualTo(there);
        assertThat(cluster.moves).isPositive();
    }

    @Test
    void objectThatTheProgramMovesRestsThere() {
        Cluster cluster = new Cluster(3, 0);
        Thing thing = cluster.add(1);
        cluster.call(0, thing.id, 1000);
        cluster.run(50);
        thing.node = 2;
        cluster.run(30);
        assertThat(thing.node).isEqualTo(2);
        cluster.run(30);
        assertThat(thing.node).isZero();
    }

    @Test
    void memoryIsBoundedAndGivenBack() {
        PlacementPlanner planner = new PlacementPlanner(2);
        long now = 0;
        for (int round = 0; round < 30; round++) {
            long first = -1 - 8000L * round;
            List<WindowReport.Presence> objects = new ArrayList<>();
            List<WindowReport.Calls> calls = new ArrayList<>();
            for (long id = first; round < 5 && id > first - 8000; id--) {
                objects.add(new WindowReport.Presence(id, 0, 0));
                calls.addAll(List.of(new WindowReport.Calls(1, id, 0.6), new WindowReport.Calls(id, id + 1, 0.6)));
                calls.add(new WindowReport.Calls(id, id + 2, 0.6));
            }
            now += Cluster.WINDOW;
            assertThat(planner.plan(now, List.of(new WindowReport(1, Cluster.WINDOW, 0, 0, objects, calls))))
                    .isEmpty();
            assertThat(planner.graph.vertices().size()).isLessThanOrEqualTo(CallGraph.MOST_VERTICES);
            assertThat(planner.graph.linkCount()).isLessThanOrEqualTo(CallGraph.MOST_LINKS);
        }
        assertThat(planner.graph.vertices()).hasSize(2);
        assertThat(planner.graph.linkCount()).isZero();
    }
}
