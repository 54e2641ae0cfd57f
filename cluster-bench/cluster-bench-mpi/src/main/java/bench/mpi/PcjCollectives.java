package bench.mpi;

import java.io.Serializable;
import org.pcj.PCJ;
import org.pcj.ReduceOperation;
import org.pcj.RegisterStorage;
import org.pcj.StartPoint;
import org.pcj.Storage;

/**
 * The other peer. PCJ has no all-reduce, so this takes a barrier, a reduction at rank 0, and a broadcast. PCJ listens on every
 * interface and has no setting for that, so start this only in a network namespace that has nothing but loopback.
 */
@RegisterStorage(PcjCollectives.Variable.class)
@SuppressWarnings("NullAway.Init") // PCJ sets the variables.
public final class PcjCollectives implements StartPoint, Collective.Rank {
    @Storage(PcjCollectives.class)
    enum Variable {
        order,
        number,
        array,
        sum
    }

    /** It travels with each reduction, which a lambda would make much slower. */
    private enum Sum implements ReduceOperation<Double> {
        INSTANCE;

        @Override
        public Double apply(Double left, Double right) {
            return left + right;
        }
    }

    int[] order;
    double number;
    double[] array = new double[Collective.ELEMENTS];
    Serializable sum;

    public static void main(String[] args) {
        PCJ.executionBuilder(PcjCollectives.class)
                .addNodes(new String[] {"localhost:8091", "localhost:8092"})
                .deploy();
    }

    @Override
    public void main() throws Exception {
        Collective.obey(PCJ.myId(), this);
    }

    @Override
    public int[] share(int[] own) {
        if (PCJ.myId() == 0) {
            PCJ.broadcast(own, Variable.order);
        }
        PCJ.waitFor(Variable.order);
        return order;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Waiting for the broadcast's receipt would only slow the peer down.
    public void repeat(Collective operation, int count) {
        for (int i = 0; i < count; i++) {
            PCJ.barrier();
            if (operation != Collective.BARRIER) {
                if (PCJ.myId() == 0) {
                    Serializable reduced = operation == Collective.NUMBER
                            ? PCJ.reduce(Sum.INSTANCE, Variable.number)
                            : PCJ.<double[]>reduce(PcjCollectives::add, Variable.array);
                    PCJ.asyncBroadcast(reduced, Variable.sum);
                }
                PCJ.waitFor(Variable.sum);
            }
        }
    }

    /** All elements are 0, so it does no harm that the left operand may be a rank's own. */
    private static double[] add(double[] left, double[] right) {
        for (int i = 0; i < left.length; i++) {
            left[i] += right[i];
        }
        return left;
    }
}
