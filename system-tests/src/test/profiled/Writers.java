import java.util.*;

/** Each line with a name in a comment is made 20 times, by node 1 on data of node 0. */
@SuppressWarnings("remote")
public class Writers {
    static class Memo {
        int uses;

        int get() { return ++uses; }
    }

    static remote class Board {
        static final Vector<Integer> LOG = new Vector<>();
        static final Vector<Integer> NAMES = new Vector<>(List.of(1));
        static final BitSet BITS = new BitSet();
        static final StringBuffer TEXT = new StringBuffer();
        static final Memo MEMO = new Memo();

        static boolean note(int number) { LOG.addElement(number); return true; }
    }

    static remote class Listed {
        final Vector<Integer> items = new Vector<>();

        int size(int number) { items.addElement(number); return items.size(); }
    }

    static remote class Counted {
        final Memo memo = new Memo();

        int get() { return memo.get(); }
    }

    static remote class Searched {
        final Vector<Integer> items = new Vector<>();

        int find(int number) { return items.indexOf(number); }
    }

    static remote class Worker {
        void work(Listed listed, Counted counted, Searched searched) {
            for (int i = 0; i < 20; i++) {
                Board.LOG.addElement(i); // addElement
                Board.BITS.flip(i); // flip
                Board.TEXT.append(i); // append
                Board.MEMO.get(); // own class
                Board.note(i); // static method
                Board.LOG.addElement(Board.NAMES.size() + Board.NAMES.size()); // both
                listed.size(i); // method
                counted.get(); // through a part
                searched.find(i); // reading method
                Board.NAMES.elementAt(0); // reading call
            }
        }
    }

    public static void main(String[] args) {
        Worker worker = /** @at 1 */ new Worker();
        worker.work(/** @at 0 */ new Listed(), /** @at 0 */ new Counted(), /** @at 0 */ new Searched());
    }
}
