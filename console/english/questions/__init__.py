"""The grammar of questions and of plain statements. It accounts for every word, or gives up."""
