"""Parsing runs the network in numpy, and training in torch."""

import numpy as np
import pytest
import torch

from parser.calibration.digest import SHIPPED_MODEL
from parser.context import context_of
from parser.neural.grammar import stacks_before, to_tokens
from parser.neural.inference import Inference
from parser.neural.layers import gelu
from parser.neural.shape import slot_codes
from parser.neural.weights import read_model
from parser.training.network import collate
from parser.training.saving import load_model
from robot_sim.language.reader import read_program

LONG = "put the egg in the sink, then put the red apple on the table, then "


@pytest.fixture(scope="module")
def networks():
    weights, featuriser = read_model(SHIPPED_MODEL)
    return Inference(weights, featuriser.shape), *load_model(SHIPPED_MODEL)


@pytest.mark.parametrize(
    ("text", "programs"),
    [
        ("", ["(pick it)"]),
        ("cut the zorble", ["(slice tomato)", "(pick knife)"]),
        ("put three apples by the mug", ["(put (count 3 apple) mug)", "(put (count 2 mug) apple)"]),
        (LONG * 5, ["(do " + "(put egg sink) (put (color red apple) table) " * 5 + ")"]),
    ],
)
def test_parsing_gives_the_probabilities_of_the_trained_network(networks, kitchen, text, programs):
    ours, trained, featuriser = networks
    features = featuriser(text, context_of(kitchen))
    written = [to_tokens(read_program(program)) for program in programs]
    prefixes = [[0, *(featuriser.index[token] for token in each[:-1])] for each in written]
    stacks = [stacks_before(each) for each in written]
    slots = torch.tensor([[slot_codes(stack) for stack in each] for each in stacks])
    with torch.no_grad():
        batch = trained.encode(collate([features] * len(written)))
        expected = trained.decode(batch, torch.tensor(prefixes), slots).log_softmax(2).numpy()

    encoding = ours.encode(features)
    assert np.allclose(encoding.unknown, batch.unknown[0].numpy(), atol=1e-3)
    past = ours.start(encoding).rows([0] * len(written))
    for n in range(len(written[0])):
        found, past = ours.step(encoding, [p[n] for p in prefixes], [s[n] for s in stacks], past)
        assert found.dtype == np.float32
        assert np.allclose(np.log(found), expected[:, n], atol=1e-3)


@pytest.mark.filterwarnings("error")
def test_gelu_is_close_everywhere():
    x = torch.cat([torch.linspace(-20, 20, 10_001), torch.tensor([-1e6, 1e6])])
    assert np.allclose(gelu(x.numpy()), torch.nn.functional.gelu(x).numpy(), atol=5e-6)
