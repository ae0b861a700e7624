// For each sample, the class that most trees of a forest have voted for.
#define CLASSES 64

kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void vote(global const uchar *restrict ballots, global uchar *restrict winners, uint samples, uint trees) {
    const uint sample = get_group_id(0) * 256 + get_local_id(0);
    uint counts[CLASSES] = {0};
    uint winner = 0, most = 0;

    for (uint tree = 0; tree < trees; tree++) {
        const uint class = ballots[tree * samples + sample] % CLASSES;
        if (++counts[class] > most) {
            most = counts[class];
            winner = class;
        }
    }
    winners[sample] = winner;
}
