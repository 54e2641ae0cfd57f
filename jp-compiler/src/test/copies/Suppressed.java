class Suppressed {
    static remote class Store {
        int[] cells;

        int fill(int[] values) { return values[0] = 1; }
    }

    @SuppressWarnings("remote")
    static class ByClass {
        class Inner {
            void change(Store store) { java.util.Arrays.setAll(store.cells, i -> i); }
        }
    }

    @SuppressWarnings({"unchecked", "remote"})
    static void byMethod(Store store) {
        Runnable change = () -> java.util.Arrays.setAll(store.cells, i -> i);
    }

    static int byVariable(Store store, int[] first, int[] second) {
        @SuppressWarnings("remote")
        int a = store.fill(first);
        int b = store.fill(second); // error: copy
        return first[0] + second[0];
    }

    @SuppressWarnings("unchecked")
    static void byAnotherName(Store store) {
        java.util.Arrays.setAll(store.cells, i -> i); // error: copy
    }
}
