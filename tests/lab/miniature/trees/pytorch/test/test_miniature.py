"""A file of the miniature's test suite, with one test for each outcome."""

import unittest

import torch


class TestMiniature(unittest.TestCase):
    def test_sum(self):
        self.assertEqual(torch.ones(3).sum().item(), 3)

    def test_on_a_gpu(self):
        if not torch.cuda.is_available():
            self.skipTest("needs a GPU")
        self.assertEqual(torch.ones(3).cuda().sum().item(), 3)

    def test_that_fails(self):
        self.assertEqual(torch.ones(3).sum().item(), 4)
