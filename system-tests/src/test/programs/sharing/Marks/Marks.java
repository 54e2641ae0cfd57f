// oracle: java

/** Runs five programs in one job. */
public class Marks {
    public static void main(String[] args) throws Exception {
        MarkForms.main(args);
        StaticForms.main(args);
        Initializers.main(args);
        Volatiles.main(args);
        MasterWorkers.main(args);
    }
}
